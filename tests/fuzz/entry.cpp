#include <cstdint>
#include <cstdlib>

#include "massprop/diag/text.hpp"
#include "targets.hpp"

// libFuzzer's entry, for the target that $FUZZ_TARGET names.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto* target =
        massprop::find_named(massprop::test::fuzz_targets(), std::getenv("FUZZ_TARGET"));
    target->run({reinterpret_cast<const char*>(data), size});
    return 0;
}
