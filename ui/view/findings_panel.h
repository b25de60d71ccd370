#pragma once

#include "core/findings/leading_findings.h"
#include "core/summaries/answer.h"

#include <QWidget>

#include <map>

class QLabel;
class QPushButton;
class QStackedLayout;
class QVBoxLayout;

namespace pragmascope {

class MarkdownView;

/// The column beside the charts: the causes of the figures and then the caveats, each a line that opens. It shows the
/// experiment's explanation instead before a run, and on request.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    FindingsPanel();

    /// Call this for each new result, before `showFindings`.
    void startOver(const Result& result);
    void showFindings(const Result& result, const std::optional<Answer>& answer);
    void showAbout(bool shown);

signals:
    void changeChosen(const pragmascope::Assignment& change);
    void moreRoundsRequested(int rounds);
    void cureChosen(const pragmascope::Finding::Cure& cure);
    void lessonRequested(pragmascope::FindingKind kind);
    void evidenceRequested(std::size_t cell, pragmascope::Finding::EvidenceView showing);
    void glossaryRequested();

private:
    struct Content {
        std::vector<LeadingFinding> findings;
        std::vector<Caveat> caveats; ///< These are the answer's caveats that no finding repeats.
        Status status = Status::Pending;
        std::string withoutCauses; ///< This is shown if no finding is a cause.

        bool operator==(const Content&) const = default;
    };

    void fill();
    void addFinding(const LeadingFinding& leading, bool opensItself);
    /// Adds a line with a title and a summary, and returns the layout of what it opens.
    QVBoxLayout* addLine(const QString& name, const QString& title, const QString& summary, bool opensItself);
    void addActions(QVBoxLayout& body, const LeadingFinding& leading);

    QLabel* heading_;
    QPushButton* toggleAbout_;
    QStackedLayout* pages_;
    QVBoxLayout* list_;
    MarkdownView* about_;
    bool hasAbout_ = false;
    std::optional<Content> shown_;
    std::map<QString, bool> opened_; ///< The user's choices last while a run keeps changing the figures.
};

} // namespace pragmascope
