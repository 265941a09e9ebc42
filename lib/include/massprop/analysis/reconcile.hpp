#pragma once

#include <array>
#include <optional>
#include <vector>

#include "massprop/model/design.hpp"
#include "massprop/model/weighing.hpp"

namespace massprop {

/// A weighing beside its model.
struct Reconciled {
    Weighing weighing;
    Measurement measured;
    Body body;  ///< In the weighing's case.
    /// The one lump that would make the model agree. It is negative if the model is too heavy.
    double missing_mass;
    std::array<std::optional<Estimate>, 3> missing_at{};
};

/// `settings` take the place of each case's own. None after an error, or if there is no weighing.
std::optional<std::vector<Reconciled>> reconcile(const Design& design,
                                                 std::span<const Setting> settings,
                                                 Diagnostics& diagnostics);

}  // namespace massprop
