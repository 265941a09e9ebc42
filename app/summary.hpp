#pragma once

#include "command.hpp"
#include "massprop/model/body.hpp"
#include "massprop/model/design.hpp"

namespace massprop::app {

// What `compute` and `shape` share.

struct SummaryFlags {
    bool parts = false;
    std::string units = "si";
    std::string about;
    std::string axis;
    std::vector<MeshPiece> pieces{};  ///< Of a mesh that is the FILE, for --parts.
};

inline Names summary_formats() {
    return {"text", "json", "csv", "markdown"};
}

/// For an output that has no room for --parts, --about or --axis.
void refuse_additions(const SummaryFlags& flags, std::string remedy, Diagnostics& diagnostics);

/// What --get prints for one body.
std::string line_for_get(const std::string& quantity, const Body& body, const UnitSystem& units,
                         Diagnostics& diagnostics);

Outcome summarize(const std::optional<Body>& body, const SummaryFlags& flags, const Output& output,
                  Diagnostics& diagnostics);

}  // namespace massprop::app
