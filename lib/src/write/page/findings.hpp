#pragma once

#include "analysis/loading_chart.hpp"
#include "massprop/analysis/reconcile.hpp"
#include "massprop/analysis/verdict.hpp"
#include "write/page/sketch.hpp"
#include "write/text/summary.hpp"

namespace massprop {

/// All that `massprop report` shows.
struct Findings {
    FileVerdict verdict;
    std::array<std::size_t, 3> omitted{};  ///< Diagnostics past the limit, by severity.
    std::vector<CaseBody> cases{};
    std::size_t case_count = 0;  ///< With those that aren't drawn.
    std::vector<LoadingChart> charts{};
    std::vector<Reconciled> weighings{};
    UnitSystem units{};
    MeshOptions collision{};
};

/// For a design that `verdict_on` could evaluate, with `diagnostics` as that left them. A page has
/// several cases and the charts; a drawing has only the first case.
Findings findings_for(const Design& design, std::span<const Case> cases,
                      std::span<const Setting> settings, FileVerdict verdict,
                      const Diagnostics& diagnostics, bool is_page);

/// One for each case, with or without collision hulls. They refer to `findings`.
std::vector<Sketch> sketches_of(const Findings& findings, bool with_hulls);

std::string title_of(const Findings& findings);

/// A few figures of the body, each after its name.
std::vector<std::pair<std::string, std::string>> headlines_of(const Sketch& sketch,
                                                              const UnitSystem& units);

}  // namespace massprop
