#include <filesystem>
#include <fstream>
#include <sstream>

#include "../fuzz/targets.hpp"
#include "support.hpp"

namespace massprop::test {

TEST_CASE("each fuzz input gives an answer or a reason, as its name says") {
    for (const FuzzTarget& target : fuzz_targets()) {
        for (const auto& entry : std::filesystem::directory_iterator(
                 std::filesystem::path(FUZZ_INPUTS) / target.name)) {
            const std::string name = entry.path().filename().string();
            CAPTURE(name);
            std::ostringstream bytes;
            bytes << std::ifstream(entry.path(), std::ios::binary).rdbuf();
            CHECK(target.run(bytes.str()) == name.starts_with("good"));
        }
    }
}

}  // namespace massprop::test
