#include "massprop/import/mjcf_document.hpp"

#include <algorithm>
#include <numbers>

#include "massprop/diag/limits.hpp"
#include "massprop/diag/text.hpp"
#include "massprop/import/robot.hpp"
#include "massprop/math/rotation.hpp"
#include "massprop/system/paths.hpp"

namespace massprop {

Element Styled::with(std::initializer_list<const char*> attributes) const {
    for (const Element& element : chain_) {
        if (std::any_of(attributes.begin(), attributes.end(),
                        [&](const char* name) { return element.has(name); }))
            return element;
    }
    return {};
}

Vec3 Styled::size() const {
    Vec3 size;
    std::size_t known = 0;
    for (const Element& element : chain_) {
        const std::vector<double> given = element.numbers("size");
        for (; known < given.size() && known < 3; ++known) size[known] = given[known];
    }
    return size;
}

MjcfDocument::MjcfDocument(const Element& root, Resources resources)
    : resources_(std::move(resources)), included_{file_identity(resources_.file.path())} {
    sections_ = children(root);
    const std::vector<Element> compilers = sections("compiler");
    compiler_ = Styled({compilers.rbegin(), compilers.rend()});
    if (compiler_.text("coordinate") == "global")
        throw compiler_.with({"coordinate"})
            .unsupported("coordinate=\"global\"",
                         "save the model again with MuJoCo 2.3.3 or earlier");
    if (const std::string_view unit = compiler_.text("angle");
        !unit.empty() && unit != "degree" && unit != "radian")
        throw compiler_.with({"angle"}).fault(
            Code::unknown_name, "unknown unit of angle " + cited(unit), "use degree or radian");
    for (const Element& section : sections("default")) add_class(section, "");
    for (const Element& section : sections("asset")) {
        for (const Element& asset : children(section)) {
            if (asset.tag() == "mesh")
                meshes_[asset.has("name") ? std::string(asset.text("name"))
                                          : stem_of(replaced(asset.text("file"), "\\", "/"))] =
                    asset;
        }
    }
}

void MjcfDocument::add_class(const Element& element, const std::string& parent) {
    const std::string name = parent.empty() ? "main" : element.required_text("class");
    if (!classes_.try_emplace(name, DefaultClass{parent, {}}).second && !parent.empty())
        throw element.fault(Code::duplicate_key, "two classes are named " + cited(name),
                            "rename one");
    // Older files may give the outermost class a name.
    if (parent.empty())
        classes_.try_emplace(std::string(element.text("class")), DefaultClass{"main", {}});
    for (const Element& child : children(element))
        child.tag() == "default" ? add_class(child, name)
                                 : classes_[name].elements.push_back(child);
}

std::vector<Element> MjcfDocument::children(const Element& parent) {
    std::vector<Element> found;
    expand(parent, 0, found);
    return found;
}

void MjcfDocument::expand(const Element& parent, std::size_t depth, std::vector<Element>& found) {
    for (const Element& child : parent.children()) {
        if (child.tag() != "include") {
            found.push_back(child);
            continue;
        }
        const std::string path = path_from(child, child.required_text("file"));
        if (!included_.insert(file_identity(path)).second)
            throw child.fault(Code::include_cycle, cited(path) + " is included twice",
                              "MJCF allows each file once");
        if (depth == limits::include_depth)
            throw child.fault(Code::limit_exceeded,
                              "includes are nested past the limit of " + std::to_string(depth),
                              "include the files from fewer levels");
        expand(open_xml(path, child, resources_), depth + 1, found);
    }
}

std::vector<Element> MjcfDocument::sections(std::string_view tag) const {
    std::vector<Element> found = sections_;
    std::erase_if(found, [&](const Element& section) { return section.tag() != tag; });
    return found;
}

// From the main file's folder, or failing that from the folder of the file that names it.
std::string MjcfDocument::path_from(const Element& element, const std::string& path) const {
    const std::string from_main = path_beside(resources_.file.path(), path);
    const std::string from_own = path_beside(element.file().source().name, path);
    return is_regular_file(from_main) || !is_regular_file(from_own) ? from_main : from_own;
}

Styled MjcfDocument::styled(const Element& element, std::string_view inherited) const {
    std::vector<Element> chain{element};
    for (std::string_view name = element.has("class") ? element.text("class") : inherited;
         !name.empty();) {
        const auto found = classes_.find(name);
        if (found == classes_.end())
            throw element.fault(Code::unknown_name, "unknown class " + cited(name),
                                "define it under <default>");
        const std::vector<Element>& defaults = found->second.elements;
        std::copy_if(defaults.rbegin(), defaults.rend(), std::back_inserter(chain),
                     [&](const Element& other) { return other.tag() == element.tag(); });
        name = found->second.parent;
    }
    return Styled(std::move(chain));
}

Styled MjcfDocument::mesh_named(std::string_view name, const Element& reference) const {
    const auto found = meshes_.find(name);
    if (found == meshes_.end())
        throw reference.fault(Code::unknown_name, "unknown mesh " + cited(name),
                              "define it under <asset>");
    return styled(found->second, "main");
}

std::string MjcfDocument::path_of_mesh(const Styled& mesh) const {
    std::string file = replaced(mesh.element().required_text("file"), "\\", "/");
    if (compiler_.text("strippath") == "true") file.erase(0, file.rfind('/') + 1);
    const std::string folder(compiler_.text(compiler_.with({"meshdir"}) ? "meshdir" : "assetdir"));
    return path_from(mesh.element(), folder.empty() ? file : path_beside(folder + "/", file));
}

double MjcfDocument::radians(double angle) const {
    return compiler_.text("angle") == "radian" ? angle : angle * std::numbers::pi / 180;
}

Pose MjcfDocument::pose_of(const Styled& styled) const {
    return {to_point(styled.vector_or({}, "pos")),
            rotation_in(styled.with({"quat", "axisangle", "euler", "xyaxes", "zaxis"}))};
}

Mat3 MjcfDocument::rotation_in(const Element& element) const {
    if (element.has("axisangle")) {
        const std::vector<double> v = element.numbers("axisangle", 4);
        return to_matrix(AxisAngle{direction_of({v[0], v[1], v[2]}, element), radians(v[3])});
    }
    if (element.has("xyaxes")) {
        const std::vector<double> v = element.numbers("xyaxes", 6);
        const Vec3 x = direction_of({v[0], v[1], v[2]}, element);
        const Vec3 z = direction_of(cross(x, {v[3], v[4], v[5]}), element);
        return from_columns(x, cross(z, x), z);
    }
    if (element.has("zaxis"))
        return turn_from_z(direction_of(element.vector_or({}, "zaxis"), element));
    return element.has("euler") ? euler_rotation(element) : read_mjcf_quaternion(element, "quat");
}

// A lower-case letter turns about an axis that has moved, and a capital about a fixed one.
Mat3 MjcfDocument::euler_rotation(const Element& element) const {
    const std::string_view sequence =
        compiler_.with({"eulerseq"}) ? compiler_.text("eulerseq") : "xyz";
    if (sequence.size() != 3 || sequence.find_first_not_of("xyzXYZ") != std::string_view::npos)
        throw compiler_.with({"eulerseq"})
            .fault(Code::unknown_name, "unknown eulerseq " + cited(sequence),
                   "use three of x, y, z, X, Y and Z");
    Mat3 rotation;
    for (std::size_t i = 0; i < 3; ++i) {
        const Mat3 turn =
            to_matrix(AxisAngle{unit_vector(static_cast<std::size_t>(to_lower(sequence[i]) - 'x')),
                                radians(element.vector_or({}, "euler")[i])});
        rotation = sequence[i] == to_lower(sequence[i]) ? rotation * turn : turn * rotation;
    }
    return rotation;
}

Mat3 read_mjcf_quaternion(const Element& element, const char* attribute) {
    if (!element.has(attribute)) return {};
    const std::vector<double> q = element.numbers(attribute, 4);
    if (q == std::vector<double>(4))
        throw element.fault(Code::rotation_invalid, "the quaternion is zero",
                            "no rotation is 1 0 0 0");
    return to_matrix(Quaternion{q[0], q[1], q[2], q[3]});
}

Mat3 turn_from_z(const Vec3& axis) {
    return axis == Vec3{0, 0, -1} ? scaling({1, -1, -1}) : rotation_between({0, 0, 1}, axis);
}

}  // namespace massprop
