#pragma once

#include <span>
#include <string>

namespace massprop::test {

/// Takes any bytes through one parser, and on as far as they go. It returns whether they gave an
/// answer, and throws only for a fault of ours.
struct FuzzTarget {
    std::string_view name;
    bool (*run)(const std::string& bytes);
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace massprop::test
