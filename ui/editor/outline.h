#pragma once

#include "ui/setup/experiment_draft.h"

#include <QWidget>

#include <map>

class QButtonGroup;
class QPushButton;
class QScrollArea;
class QVBoxLayout;

namespace pragmascope {

/// A part of an experiment, and so a page of the editor.
struct Part {
    enum class Kind { Description, Dataset, Group, Operation, Check, Source };

    Kind kind = Kind::Description;
    std::string name{}; ///< Only a group, operation or check has a name.

    auto operator<=>(const Part&) const = default;
};

/// The list of a draft's parts, with a link to add one of each kind that has names.
class Outline : public QWidget {
    Q_OBJECT

public:
    explicit Outline(const ExperimentDraft& draft);

    bool has(const Part& part) const { return entries_.contains(part); }
    /// Rebuilds the list from the draft's current parts.
    void relist();
    void mark(const Part& current, const std::vector<Part>& withProblems);

signals:
    void chosen(const pragmascope::Part& part);
    void addRequested(pragmascope::Part::Kind kind);

private:
    void addEntry(const Part& part, const QString& text, const QString& name);
    void addSection(const QString& title, Part::Kind kind, const QString& noun, const std::vector<std::string>& names);

    const ExperimentDraft& draft_;
    QButtonGroup* group_;
    QVBoxLayout* list_;
    QScrollArea* area_;
    std::map<Part, QPushButton*> entries_;
};

} // namespace pragmascope
