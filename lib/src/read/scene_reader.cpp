#include "read/scene_reader.hpp"

#include <set>

#include "core/diag/fault.hpp"
#include "core/diag/suggestion.hpp"
#include "core/system/paths.hpp"
#include "massprop/diag/text.hpp"
#include "read/designs.hpp"
#include "read/model/fields.hpp"
#include "read/model/model_reader.hpp"
#include "read/model/placement.hpp"
#include "read/model/rates.hpp"
#include "read/model/scene_keys.hpp"
#include "read/model/step_reader.hpp"
#include "read/text/encoding.hpp"
#include "read/text/json_parser.hpp"

namespace massprop {
namespace {

// A model, with the cases that have been asked of it. Many bodies may share one.
struct SceneModel {
    std::optional<Design> design;
    std::map<std::string, std::shared_ptr<const Body>> bodies{};
};

class SceneReader {
public:
    SceneReader(std::string path, std::shared_ptr<Sources> sources, Diagnostics& diagnostics)
        : path_(std::move(path)),
          sources_(std::move(sources)),
          reading_{diagnostics},
          diagnostics_(diagnostics) {}

    Scene read(const Node& root) {
        const Fields fields(root, "a scene", {keys::scene}, diagnostics_);
        scene_.name = fields.find("name")
                          ? std::string(read_text(fields.find("name"), diagnostics_).value_or(""))
                          : stem_of(path_);
        scene_.origin = root.origin();
        reading_.units = read_units(fields.find("units"), diagnostics_);
        for (const Node body : items_of(fields.require("bodies"))) add_body(body);
        if (const MaybeNode bodies = fields.find("bodies");
            bodies && bodies->is(NodeKind::array) && bodies->size() == 0)
            diagnostics_.report(Code::missing_key, bodies->origin(), "the scene has no bodies",
                                R"(add one: {"model": "car.json"})");
        if (const MaybeNode center = fields.find("center"); center && !scene_.bodies.empty())
            scene_.array.center = read_center(*center);
        for (const Node step : items_of(fields.find("steps"))) add_step(step);
        for (const Node force : items_of(fields.find("forces"))) add_force(force);
        scene_.gravity =
            read_rates(fields.find("gravity"), Rate::acceleration, reading_).value_or(Vec3{});
        if (const MaybeNode node = fields.find("hinge")) {
            const Fields hinge(*node, "a hinge", {keys::hinge}, diagnostics_);
            scene_.hinge = {
                read_point(hinge.require("point")),
                normalized(
                    read_direction(hinge.require("axis"), reading_).value_or(Vec3{0, 0, 1}))};
        }
        return std::move(scene_);
    }

private:
    std::vector<Node> items_of(const MaybeNode& list) {
        std::vector<Node> items;
        if (list && !list->is(NodeKind::array)) {
            report_wrong_type(*list, "a list", "write it as [{...}, ...]", diagnostics_);
        } else if (list) {
            for (const Node item : list->items()) items.push_back(item);
        }
        return items;
    }

    Point read_point(const MaybeNode& node) {
        return to_point(read_vector(node, dimension::length, reading_).value_or(Vec3{}));
    }

    std::shared_ptr<SceneModel> read_model(const MaybeNode& node) {
        if (!node) return std::make_shared<SceneModel>();
        if (!node->is(NodeKind::string)) {
            Recipe recipe = recipe_for(*node, path_, "", sources_);
            recipe.cases = read_cases(*node, diagnostics_);
            return std::make_shared<SceneModel>(SceneModel{Design(std::move(recipe))});
        }
        const std::string path = path_beside(path_, node->string());
        std::shared_ptr<SceneModel>& known = files_[file_identity(path)];
        if (known) return known;
        const std::optional<InputFile> file =
            InputFile::open(path, NamedBy::file, sources_->files(), node->origin(), diagnostics_);
        const Parsed parsed =
            file ? sources_->parse(*file, {}, node->origin(), diagnostics_) : Parsed{};
        if (parsed.is_mesh) refuse_mesh(*file, node->origin(), diagnostics_);
        return known = std::make_shared<SceneModel>(SceneModel{
                   std::optional<Design>(recipe_in(parsed, path, sources_, diagnostics_))});
    }

    // Null after an error.
    std::shared_ptr<const Body> body_in(SceneModel& model, const std::string& name,
                                        const Origin& where) {
        const auto [entry, is_new] = model.bodies.try_emplace(name);
        const std::optional<Case> chosen = is_new && model.design
                                               ? find_case(*model.design, name, where, diagnostics_)
                                               : std::nullopt;
        if (std::optional<Body> body =
                chosen ? evaluate(*model.design, *chosen, diagnostics_) : std::nullopt)
            entry->second = std::make_shared<const Body>(std::move(*body));
        if (is_new && entry->second && !entry->second->joints.empty())
            diagnostics_.report(Code::joints_welded, where,
                                "a scene moves each model as one rigid body, so its " +
                                    counted(entry->second->joints.size(), "joint") + " won't move",
                                "to simulate them, use 'massprop emit'");
        return entry->second;
    }

    void add_body(const Node& node) {
        const Fields fields(node, "a body", {keys::scene_body}, diagnostics_);
        const std::string name =
            fields.find("name")
                ? std::string(read_text(fields.find("name"), diagnostics_).value_or(""))
                : std::to_string(scene_.bodies.size());
        if (!indices_.try_emplace(name, scene_.bodies.size()).second)
            diagnostics_.report(Code::duplicate_key, field_of(node.origin(), "name"),
                                "two bodies are named " + cited(name), "rename one");
        SceneModel& model = *models_.emplace_back(read_model(fields.require("model")));
        const auto body = body_in(
            model, std::string(read_text(fields.find("case"), diagnostics_).value_or(default_case)),
            field_of(node.origin(), "case"));
        scene_.bodies.push_back({name, body});
        scene_.array.bodies.push_back(
            {body ? body->total : MassProperties{},
             {read_point(fields.find("position")),
              read_rotation(fields.find("rotation"), reading_).value_or(Mat3{})},
             read_rates(fields.find("velocity"), Rate::velocity, reading_).value_or(Vec3{}),
             read_rates(fields.find("angular_velocity"), Rate::angular_velocity, reading_)
                 .value_or(Vec3{})});
    }

    std::optional<std::size_t> read_body_name(const MaybeNode& node) {
        const std::optional<std::string_view> name = read_text(node, diagnostics_);
        if (!name) return std::nullopt;
        if (const auto found = indices_.find(*name); found != indices_.end()) return found->second;
        diagnostics_.report(Code::unknown_name, node->origin(), "unknown body " + cited(*name),
                            suggestion_among(*name, scene_.bodies, diagnostics_));
        return std::nullopt;
    }

    ArrayCenter read_center(const Node& node) {
        if (node.is(NodeKind::string)) return BodyCenter{read_body_name(node).value_or(0)};
        return CarriedPoint{inverse(scene_.array.bodies.front().world_from_body) *
                            read_point(node)};
    }

    void add_step(const Node& node) {
        std::optional<SceneStep> step = read_step(node, reading_);
        if (!step) return;
        if (const auto* change = std::get_if<CaseStep>(&step->action))
            prepare_case(change->name, step->origin);
        scene_.steps.push_back(std::move(*step));
    }

    // The bodies that lack it stay as they are.
    void prepare_case(const std::string& name, const Origin& where) {
        std::set<std::string> known;
        for (std::size_t i = 0; i < models_.size(); ++i) {
            if (!models_[i]->design) return;
            for (const Case& own : all_cases(*models_[i]->design)) {
                known.insert(own.name);
                if (own.name == name)
                    scene_.bodies[i].cases[name] = body_in(*models_[i], name, where);
            }
        }
        if (!known.contains(name))
            diagnostics_.report(
                Code::unknown_name, where, "no body has the case " + cited(name),
                suggestion(name, std::vector<std::string_view>(known.begin(), known.end())));
    }

    void add_force(const Node& node) {
        const Fields fields(node, "a force", {keys::force}, diagnostics_);
        const std::optional<std::size_t> index = scene_.bodies.size() == 1 && !fields.find("body")
                                                     ? 0
                                                     : read_body_name(fields.require("body"));
        SceneForce force{
            index.value_or(0),
            {},
            read_rates(fields.require("force"), Rate::force, reading_).value_or(Vec3{})};
        const Body* body = index ? scene_.bodies[*index].initial.get() : nullptr;
        const MaybeNode at = body != nullptr ? fields.find("at") : std::nullopt;
        if (at && !at->is(NodeKind::string)) {
            force.at =
                to_point(read_vector(at, dimension::length, {diagnostics_, body->model->units})
                             .value_or(Vec3{}));
        } else if (at) {
            force.at = std::string(at->string());
            if (find_named(body->points, at->string()) == nullptr)
                diagnostics_.report(
                    Code::unknown_name, at->origin(), "unknown point " + cited(at->string()),
                    body->points.empty() ? "the model has none; give [x, y, z]"
                                         : suggestion(at->string(), names_of(body->points)));
        }
        scene_.forces.push_back(std::move(force));
    }

    std::string path_;
    std::shared_ptr<Sources> sources_;
    Reading reading_;
    Diagnostics& diagnostics_;
    Scene scene_{};
    std::vector<std::shared_ptr<SceneModel>> models_;  // Of each body.
    std::map<std::string, std::shared_ptr<SceneModel>> files_;
    std::map<std::string, std::size_t, std::less<>> indices_;
};

}  // namespace

std::optional<Scene> load_scene(const std::string& path, const LoadOptions& options,
                                Diagnostics& diagnostics) {
    const Place place{display_name(path)};
    const std::optional<InputFile> file =
        InputFile::open(path, NamedBy::user, Sources(options).files(), place, diagnostics);
    std::optional<std::string> content =
        file ? reporting(place, diagnostics, [&] { return file->content(); }) : std::nullopt;
    return content ? parse_scene(std::move(*content), path, options, diagnostics) : std::nullopt;
}

std::optional<Scene> parse_scene(std::string content, const std::string& path,
                                 const LoadOptions& options, Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errors();
    std::optional<Source> source = decode_text(display_name(path), std::move(content), diagnostics);
    const auto refuse_model = [&](const Where& where) {
        diagnostics.report(Code::wrong_type, where, "this is a model, not a scene",
                           R"(name it in a scene: {"bodies": [{"model": "car.json"}]})");
        return std::nullopt;
    };
    if (source && trimmed(source->text).starts_with('<'))
        return refuse_model(place_in(*source, 0, 1));
    const std::shared_ptr<const Tree> tree =
        source ? parse_json(std::move(*source), diagnostics) : nullptr;
    if (!tree || !is_readable_version(tree->root().find("version"), {diagnostics}))
        return std::nullopt;
    if (tree->root().find("parts")) return refuse_model(tree->root().origin());
    const auto sources = std::make_shared<Sources>(options);
    sources->files()->named_by_user = path;
    Scene scene = SceneReader(path, sources, diagnostics).read(tree->root());
    return diagnostics.errors() == errors ? std::optional(std::move(scene)) : std::nullopt;
}

}  // namespace massprop
