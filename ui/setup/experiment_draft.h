#pragma once

#include "core/editing/command_line.h"

#include <QObject>

namespace pragmascope {

class LiveRun;

/// An experiment as it was opened, plus what the user has done to it since: what every row of chips and every page of
/// the editor shows and changes. It is always valid. Picks are replayed on the original, so picking a value back gives
/// exactly the original again, published figures included. It belongs to the GUI thread.
///
/// A change that is refused throws InputError and leaves the draft as it was.
class ExperimentDraft : public QObject {
    Q_OBJECT

public:
    /// The state is everything that a change can alter. Restoring an earlier state undoes the changes since.
    struct State {
        Experiment original;
        Invocation invocation; ///< Its source is empty if no preset or file holds `original`.
        bool edited = false;   ///< The draft has been edited since it was opened or saved.
    };

    /// Says whether a pick is a chip flipped in passing, or work in the editor that must not be lost unasked.
    enum class PickKind { Passing, Edit };

    /// `source` is the preset's name or the file's absolute path, or empty.
    ExperimentDraft(const Experiment& experiment, std::string source);

    const Experiment& experiment() const { return current_; }
    const State& state() const { return state_; }
    /// Returns the absolute path that the draft was opened from or last saved to, even after edits. May be empty.
    const std::string& file() const { return file_; }
    /// Returns the names of all the operations that a group could run.
    const std::vector<std::string>& operations() const { return operations_; }
    /// Returns the settings shown up front: the experiment's `chips` or else the usual keys, and every varied key.
    std::vector<Key> chips() const;

    /// While a live run is set, `valuesOf` and `pick` read and change that run, and the experiment stays as it is.
    void setLiveRun(LiveRun* live);
    bool live() const { return live_ != nullptr; }
    Values valuesOf(const Key& key) const;

    void pick(const Key& key, Values values, PickKind kind = PickKind::Passing);
    bool picked(const Key& key) const;
    /// Makes the answer be about this varied key. Giving a key its second value does that by itself.
    void compareAlong(const Key& key);
    /// Undoes the key's pick. If there is no pick, it removes the value that the experiment gives the key.
    void reset(const Key& key);
    /// No profile means the experiment's own settings. Earlier picks of the keys that a profile sets are forgotten.
    void pickProfile(std::optional<Profile> profile);
    /// Makes a change that no command-line flag could make. The changed experiment becomes the new original.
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
