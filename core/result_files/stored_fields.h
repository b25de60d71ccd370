#pragma once

// The fields that a result file stores. Each function both writes and reads them, as json_fields_p.h explains.

#include "core/result/result.h"
#include "core/result_files/json_node.h"

namespace pragmascope {

class Fields;

/// Describes the root's fields before the cells. A reader has already made `result` from the mode and the experiment.
/// `AnyResult` is Result for a reader and const Result for a writer, which need not then copy every trial.
template <class AnyResult>
void describeHeader(const Fields& fields, AnyResult& result);

/// A reader refuses a round that is earlier than the `trial.round` passed in.
void describeTrial(const Fields& fields, TrialRecord& trial, const TrialSpec& spec);
/// Writes or reads what the probe saw at each point, and the capture. The trial already has its points.
void describeObservations(const Fields& fields, TrialRecord& trial);

/// Describes all that a watch has seen, as fields of the root.
void describeWatch(const Fields& fields, CellResult& cell);

/// Writes or reads the result's chart choices. A reader's `result` already has its cells.
void describeCharts(const Fields& fields, ChartChoices& charts, const Result& result);

// A cell repeats these parts of a trial, for all its rounds together.
enum class Histograms { LeftOut, Stored };
void describeFigures(const Fields& fields, GroupFigures& figures, Histograms histograms);
void describeEngine(const Fields& fields, EngineReport& report, const TrialSpec& spec);
void describeCheck(const Fields& fields, Check& check);
Json jsonOfPragmas(const PragmaList& pragmas);

void describeAttribution(const Fields& fields, Attribution& attribution, const TrialSpec& spec);
void describeStatementPlans(const Fields& fields, EngineReport& report, const TrialSpec& spec);
/// Writes a cell's attribution over all its rounds, with each statement's SQL and plan, for other programs.
void writeStatementsOf(const CellResult& cell, Json& out);

} // namespace pragmascope
