#include "arguments.hpp"
#include "massprop/system/console.hpp"
#include "spelling.hpp"
#include "terminal.hpp"

namespace massprop::app {
namespace {

// Nothing is printed until the command is complete.
Status deliver(Reply reply, Invocation& run, const Diagnostics& diagnostics) {
    print(diagnostics);
    Diagnostics failure;
    if (reply.text) {
        for (const Input& input : run.opened) {
            for (std::string& path : input.files_read()) run.files_read.push_back(std::move(path));
        }
        write_output({run.output.value_or("-"), std::move(*reply.text)}, run.files_read, failure);
    } else if (run.printing.format == "json") {
        // Never to the file, which keeps its last good result.
        write_output({"-", refusal_as_json(diagnostics.list())}, {}, failure);
    }
    print(failure);
    return failure.errors() > 0 ? Status::no_answer : reply.status;
}

}  // namespace
}  // namespace massprop::app

int main(int argc, char** argv) {
    using namespace massprop;
    prepare_streams();
    app::show_progress("working", std::nullopt);
    app::Invocation run;
    Diagnostics diagnostics(app::show_progress,
                            {"<command line>", ' ', app::with_flags_spelled, app::flag_named});
    Reply reply = reply_from(
        [&] { return app::run_arguments(program_arguments(argc, argv), run, diagnostics); },
        run.is_strict, diagnostics);
    return static_cast<int>(app::deliver(std::move(reply), run, diagnostics));
}
