#pragma once

#include "core/editing/command_line.h"

#include <QObject>

namespace pragmascope {

class LiveRun;

/// An experiment as it was opened, plus what the user has done to it since: what every row of chips and every page of
/// the editor shows and changes. It is always valid. Picks are replayed on the original, so picking a value back gives
/// exactly the original again, published figures included. It belongs to the GUI thread.
///
/// Every change throws InputError if it is refused, and then changes nothing.
class ExperimentDraft : public QObject {
    Q_OBJECT

public:
    /// All that a change can alter, for undoing one.
    struct State {
        Experiment original;
        Invocation invocation; ///< With no source if no preset or file holds `original`.
        bool edited = false;   ///< Since it was opened or saved.
    };

    /// Whether a pick is work that must not be lost unasked, as in the editor, or a chip flipped in passing.
    enum class Weight { Passing, Edit };

    /// `source` is the preset's name or the file's absolute path, or empty.
    ExperimentDraft(const Experiment& experiment, std::string source);

    const Experiment& experiment() const { return current_; }
    const State& state() const { return state_; }
    /// The absolute path that it was opened from or last saved to, whatever has changed since. May be empty.
    const std::string& file() const { return file_; }
    /// The names of all that a group could do.
    const std::vector<std::string>& operations() const { return operations_; }
    /// The settings shown up front: the experiment's own choice, else the usual ones, and always the varied ones.
    std::vector<Key> chips() const;

    /// While one is set, `valuesOf` and `pick` are about it and the experiment stays as it is.
    void setLiveRun(LiveRun* live);
    bool live() const { return live_ != nullptr; }
    Values valuesOf(const Key& key) const;

    void pick(const Key& key, Values values, Weight weight = Weight::Passing);
    bool picked(const Key& key) const;
    /// Takes the pick back, or if there is none, the value that the experiment gives the key.
    void reset(const Key& key);
    /// None is the experiment's own settings. Earlier picks of what a profile decides are forgotten.
    void pickProfile(std::optional<Profile> profile);
    /// For a change that no flag of the command line could make. Its result is the new original.
    void edit(const std::function<void(Experiment&)>& change);
    void restore(State state);
    void markSaved(const std::string& path);

signals:
    /// Groups, operations or checks came, went or were renamed. `changed` follows.
    void outlineChanged();
    void changed();

private:
    State state_;
    std::string file_;
    Experiment current_;
    std::vector<std::string> operations_;
    LiveRun* live_ = nullptr;
};

} // namespace pragmascope
