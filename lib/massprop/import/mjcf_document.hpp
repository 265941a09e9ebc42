#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "massprop/import/resources.hpp"

namespace massprop {

/// An element, and behind it the defaults that apply to it, the nearest first.
class Styled {
public:
    explicit Styled(std::vector<Element> chain) : chain_(std::move(chain)) {}

    [[nodiscard]] const Element& element() const { return chain_.front(); }

    /// The nearest that has any of these attributes, or none.
    [[nodiscard]] Element with(std::initializer_list<const char*> attributes) const;

    [[nodiscard]] std::string_view text(const char* attribute) const {
        return with({attribute}).text(attribute);
    }
    [[nodiscard]] double number_or(double absent, const char* attribute) const {
        return with({attribute}).number_or(absent, attribute);
    }
    [[nodiscard]] Vec3 vector_or(const Vec3& absent, const char* attribute) const {
        return with({attribute}).vector_or(absent, attribute);
    }

    /// A short list replaces only the first numbers of a longer default.
    [[nodiscard]] Vec3 size() const;

private:
    std::vector<Element> chain_;
};

/// An MJCF file with its includes, default classes, meshes and compiler settings. All throws
/// Faults.
class MjcfDocument {
public:
    MjcfDocument(const Element& root, Resources resources);

    [[nodiscard]] const Resources& resources() const { return resources_; }
    [[nodiscard]] const Styled& compiler() const { return compiler_; }

    /// With the contents of each <include> in its place.
    std::vector<Element> children(const Element& parent);
    [[nodiscard]] std::vector<Element> sections(std::string_view tag) const;

    /// `inherited` is the childclass around it.
    [[nodiscard]] Styled styled(const Element& element, std::string_view inherited) const;
    [[nodiscard]] Styled mesh_named(std::string_view name, const Element& reference) const;
    [[nodiscard]] std::string path_of_mesh(const Styled& mesh) const;

    [[nodiscard]] double radians(double angle) const;
    [[nodiscard]] Pose pose_of(const Styled& styled) const;

private:
    struct DefaultClass {
        std::string parent;
        std::vector<Element> elements;
    };

    void add_class(const Element& element, const std::string& parent);
    void expand(const Element& parent, std::size_t depth, std::vector<Element>& found);
    [[nodiscard]] std::string path_from(const Element& element, const std::string& path) const;
    [[nodiscard]] Mat3 rotation_in(const Element& element) const;
    [[nodiscard]] Mat3 euler_rotation(const Element& element) const;

    Resources resources_;
    std::set<std::string> included_;
    std::vector<Element> sections_;
    Styled compiler_{{}};
    std::map<std::string, DefaultClass, std::less<>> classes_{{"main", {}}};
    std::map<std::string, Element, std::less<>> meshes_;
};

/// From a w, x, y, z of any length but zero.
Mat3 read_mjcf_quaternion(const Element& element, const char* attribute);

/// The least turn from z to a unit vector; a half turn about x for -z, as in MuJoCo.
Mat3 turn_from_z(const Vec3& axis);

}  // namespace massprop
