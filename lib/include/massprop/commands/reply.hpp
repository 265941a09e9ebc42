#pragma once

#include "massprop/commands/commands.hpp"
#include "massprop/diag/printing.hpp"

// The commands' results as text, for a front end to pass on.
namespace massprop {

std::string_view version();

/// A command's exit status.
enum class Status : std::uint8_t { done = 0, failed = 1, no_answer = 2 };

struct Printing {
    /// One of the command's: "text", "markdown", "json", "csv", or for `check` a format of CI.
    std::string format = "text";
    bool color = false;
};

struct Reply {
    std::optional<std::string> text{};
    Status status = Status::done;
};

// JSON has the diagnostics too.
Reply reply_with(const Computed& computed, const Printing& printing,
                 const Diagnostics& diagnostics);
Reply reply_with(const Exported& exported, const Printing& printing,
                 const Diagnostics& diagnostics);
Reply reply_with(const Checked& checked, const Printing& printing, const Diagnostics& diagnostics);
Reply reply_with(const Solved& solved, const Printing& printing, const Diagnostics& diagnostics);
Reply reply_with(const Weighed& weighed, const Printing& printing, const Diagnostics& diagnostics);
Reply reply_with(const Comparison& comparison, const Printing& printing,
                 const Diagnostics& diagnostics);
Reply reply_with(const Moved& moved, const Printing& printing, const Diagnostics& diagnostics);
Reply reply_with(const Report& report, const Printing& printing, const Diagnostics& diagnostics);

template <class Result>
Reply reply_with(const std::optional<Result>& result, const Printing& printing,
                 const Diagnostics& diagnostics) {
    return result ? reply_with(*result, printing, diagnostics) : Reply{.status = Status::no_answer};
}

/// What `run` returns, but an exception is reported, and if `is_strict` a warning fails it.
Reply reply_from(const std::function<Reply()>& run, const bool& is_strict,
                 Diagnostics& diagnostics);

std::vector<std::string_view> shape_names();

/// "shapes", "materials" and the others that `listing` takes.
std::vector<std::string_view> topic_names();
std::string listing(std::string_view topic, const Printing& printing);

/// "model", and those of the other inputs and outputs that `schema` takes.
std::vector<std::string_view> schema_names();
std::string schema(std::string_view name);

}  // namespace massprop
