#pragma once

#include <string>
#include <vector>

#include "input.hpp"
#include "outcome.hpp"

// Each command takes its arguments as the user typed them, and is in the file of its name.
namespace massprop::app {

struct SummaryFlags {
    bool parts = false;
    std::string units = "si";
    std::string about;
    std::string axis;
};

struct ComputeFlags {
    std::string file;
    InputFlags input;
    SummaryFlags summary;
    bool all_cases = false;
};

struct ShapeFlags {
    std::string kind;
    std::vector<FieldFlag> fields;

    SummaryFlags summary;
};

struct EmitFlags {
    std::string target;
    std::string file;
    InputFlags input;
    std::string name;
    std::string layout;
    std::string meshes;
    std::optional<std::size_t> max_vertices;
};

struct CheckFlags {
    std::vector<std::string> files;
    InputFlags input;
};

struct SolveFlags {
    std::string file;
    InputFlags input;
    std::vector<std::string> unknowns;
    std::vector<std::string> goals;
};

struct DiffFlags {
    std::string old_file;
    std::string new_file;
    InputFlags input;
    std::string units = "si";
    std::string tolerance;
    std::string mass_tolerance;
    std::string com_tolerance;
    std::string inertia_tolerance;
};

Outcome compute(const ComputeFlags& options, const Output& output);
Outcome shape(const ShapeFlags& options, const Output& output);
Outcome emit(const EmitFlags& options, const Output& output);
Outcome check(const CheckFlags& options, const Output& output);
Outcome solve(const SolveFlags& options, const Output& output);
Outcome diff(const DiffFlags& options, const Output& output);
Outcome list(const std::string& topic, const Output& output);
Outcome schema(const std::string& name);

std::vector<std::string_view> schema_names();

/// The part of `compute` that `shape` shares.
Outcome summarize(const std::optional<Body>& body, const SummaryFlags& flags, const Output& output,
                  Diagnostics& diagnostics);

}  // namespace massprop::app
