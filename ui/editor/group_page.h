#pragma once

#include "core/settings/mix.h"
#include "ui/editor/editor_page.h"

class QLineEdit;

namespace pragmascope {

/// Edits a group's operations and settings. With the name `groupDefaults`, it edits what all groups inherit.
class GroupPage : public NamedPage {
public:
    GroupPage(ExperimentDraft& draft, const std::string& name);

private:
    struct Weight {
        std::string operation;
        QLineEdit* weight;
        QLabel* share;
    };

    void apply() override;
    void addMix();
    void showMix();
    void showWeights(const Mix& mix);
    void toggle(const std::string& operation);

    Key mixKey_;
    std::vector<Weight> parts_;
    QWidget* operations_ = nullptr;
    QVBoxLayout* weights_ = nullptr;
    QWidget* comparedMixes_ = nullptr;
};

} // namespace pragmascope
