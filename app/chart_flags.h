#pragma once

// Turns the --chart-… flags into a figure and into chart choices.

#include "app/commands.h"
#include "ui/figures/figure.h"

namespace pragmascope {

/// Returns the figure that the flags ask for. The result need have no figures yet. Throws InputError.
Figure figureAskedFor(const OutputArguments& arguments, const Result& result);

/// Returns the result's own chart choices with those of the flags on top. Throws InputError.
ChartChoices chartsAskedFor(const OutputArguments& arguments, const Result& original);

} // namespace pragmascope
