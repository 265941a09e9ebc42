#include "read/robot/mjcf/mjcf_mistakes.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "massprop/diag/text.hpp"
#include "read/robot/vocabulary.hpp"

namespace massprop {
namespace {

// The words of every MuJoCo since 1.50, also those that later ones dropped.
#define MJCF_POSE \
    "pos|xyz|position|origin quat|quaternion axisangle xyaxes zaxis euler|rpy|rotation "
#define MJCF_CONTENTS                                                                     \
    "include* body|link* frame* replicate* attach* composite* flexcomp* ~site* ~camera* " \
    "~light* ~plugin* "

constexpr std::string_view mjcf_sections =
    "include* compiler* default* asset* worldbody|world* ~option* ~size* ~visual* ~statistic* "
    "~extension* ~custom* ~deformable* ~contact* ~equality* ~tendon* ~actuator* ~sensor* "
    "~keyframe*";
constexpr std::string_view mjcf_body_contents =
    MJCF_CONTENTS "geom|geometry|collision* inertial|inertia* joint* ~freejoint*";
constexpr std::string_view mjcf_assets =
    "include* mesh* model* ~hfield* ~skin* ~texture* ~material*";
constexpr std::string_view mjcf_defaults =
    "include* default* geom* mesh* joint* ~material* ~site* ~camera* ~light* ~pair* ~equality* "
    "~tendon* ~general* ~motor* ~position* ~velocity* ~intvelocity* ~orientation* ~pid* ~damper* "
    "~cylinder* ~muscle* ~adhesion* ~dcmotor*";

// An included file's root holds whatever belongs in the element that includes it.
Vocabulary mjcf_vocabulary(std::string_view root, std::string_view holder) {
    return {
        {root, "~model",
         holder == "mujoco"    ? mjcf_sections
         : holder == "asset"   ? mjcf_assets
         : holder == "default" ? mjcf_defaults
                               : mjcf_body_contents},
        {"include", "file"},
        {"compiler",
         "angle eulerseq coordinate boundmass boundinertia settotalmass|totalmass balanceinertia "
         "inertiafromgeom inertiagrouprange exactmeshinertia meshdir assetdir strippath "
         "~texturedir ~autolimits ~convexhull ~fitaabb ~discardvisual ~usethread ~fusestatic "
         "~saveinertial ~alignfree ~conflict",
         "~lengthrange*"},
        {"default", "class|name", mjcf_defaults},
        {"asset", "", mjcf_assets},
        {"mesh",
         "name class file|filename vertex face scale refpos|pos refquat|quat inertia builtin "
         "params "
         "~content_type ~normal ~texcoord ~smoothnormal ~maxhullvert ~material",
         "~plugin*"},
        {"model", "name file ~content_type"},
        {"worldbody", "", MJCF_CONTENTS "~geom*"},
        {"body", MJCF_POSE "childclass|class ~name ~mocap ~gravcomp ~sleep ~simple ~user",
         mjcf_body_contents},
        {"frame", MJCF_POSE "childclass class ~name", mjcf_body_contents},
        {"replicate", "count offset|pos euler|quat|axisangle childclass class ~sep ~name",
         mjcf_body_contents},
        {"attach", "model body frame ~prefix"},
        {"inertial", MJCF_POSE "mass|weight diaginertia|inertia|ixx fullinertia"},
        {"joint",
         "class type pos axis ref ~name ~group ~limited ~range ~margin ~springdamper ~springref "
         "~stiffness ~armature ~damping ~frictionloss ~solreflimit ~solimplimit ~solreffriction "
         "~solimpfriction ~actuatorfrclimited ~actuatorfrcrange ~actuatorforcelimited "
         "~actuatorforcerange ~actuatorgravcomp ~user"},
        {"geom",
         MJCF_POSE
         "class type|shape size|radius|length mass|weight density shellinertia fromto mesh group "
         "~name ~contype ~conaffinity ~condim ~priority ~material ~rgba ~friction ~solmix ~solref "
         "~solimp ~margin ~gap ~surfacevel ~adhesion ~hfield ~fitscale ~fluidshape ~fluidcoef "
         "~user",
         "~plugin*"},
    };
}

#undef MJCF_POSE
#undef MJCF_CONTENTS

bool is_among(std::string_view word, std::string_view words) {
    const std::vector<std::string_view> list = split(words, ' ');
    return std::find(list.begin(), list.end(), word) != list.end();
}

// Of `rivals`, which exclude each other, the first that is there counts.
void report_rivals(const Element& element, std::initializer_list<const char*> rivals,
                   Diagnostics& diagnostics) {
    const char* first = nullptr;
    for (const char* name : rivals) {
        if (element.text(name).empty()) continue;
        if (first == nullptr) {
            first = name;
            continue;
        }
        diagnostics.report(Severity::warning, Code::conflicting_keys, element.origin(),
                           fmt::format("<{}> has both '{}' and '{}', and only '{}' counts",
                                       element.tag(), name, first, first),
                           "keep one; MuJoCo refuses the two together");
    }
}

void report_keywords(const Element& element, Diagnostics& diagnostics) {
    struct Choice {
        std::string_view tag;
        const char* attribute;
        std::string_view words;
    };
    static constexpr std::array<Choice, 7> choices{{
        {"compiler", "inertiafromgeom", "auto true false"},
        {"compiler", "balanceinertia", "true false"},
        {"compiler", "strippath", "true false"},
        {"compiler", "coordinate", "local global"},
        {"geom", "shellinertia", "true false"},
        {"mesh", "inertia", "legacy exact convex shell"},
        {"joint", "type", "hinge slide ball free"},
    }};
    for (const Choice& choice : choices) {
        if (choice.tag != element.tag()) continue;
        const std::string_view word = element.text(choice.attribute);
        if (word.empty() || is_among(word, choice.words)) continue;
        diagnostics.report(Severity::warning, Code::unknown_name, element.origin(),
                           fmt::format("'{}' of <{}> is {}, which means nothing", choice.attribute,
                                       element.tag(), cited(word)),
                           suggestion(word, split(choice.words, ' ')));
    }
}

// Two defaults of a kind in one class add up, but most likely one was meant for another class.
void report_doubled_defaults(const Element& element, Diagnostics& diagnostics) {
    for (const std::string_view tag : {"geom", "mesh"}) {
        const std::vector<Element> defaults = element.children(tag);
        if (defaults.size() > 1)
            diagnostics.report(
                Severity::warning, Code::element_repeated, defaults[1].origin(),
                fmt::format("<default> has a second <{}>, which overrides the first", tag),
                "merge them, or give one a class of its own; MuJoCo refuses two");
    }
}

void report_contradictions(const Element& parent, Diagnostics& diagnostics) {
    for (const Element& element : parent.children()) {
        const std::string_view tag = element.tag();
        report_keywords(element, diagnostics);
        if (tag == "geom" || tag == "body" || tag == "frame" || tag == "inertial")
            report_rivals(element, {"axisangle", "xyaxes", "zaxis", "euler", "quat"}, diagnostics);
        if (tag == "inertial") report_rivals(element, {"fullinertia", "diaginertia"}, diagnostics);
        if (tag == "mesh") report_rivals(element, {"file", "vertex"}, diagnostics);
        if (tag == "attach") report_rivals(element, {"body", "frame"}, diagnostics);
        if (tag == "default") report_doubled_defaults(element, diagnostics);
        if (tag != "geom" && is_among(tag, "worldbody body frame replicate default asset"))
            report_contradictions(element, diagnostics);
    }
}

// MuJoCo drops an included file's root, whatever that is.
void report_root(const Element& root, std::string_view holder, bool has_meaning,
                 Diagnostics& diagnostics) {
    const bool is_harmless = !has_meaning || (root.tag() == holder && holder != "body" &&
                                              root.node().first_attribute().empty());
    diagnostics.report(
        is_harmless ? Severity::note : Severity::warning, Code::element_unknown, root.origin(),
        fmt::format("an included file's root is dropped, so this <{}> is ignored, and only what it "
                    "holds is read",
                    root.tag()),
        "put <mujoco> around the whole file");
}

}  // namespace

void report_mjcf_mistakes(const Element& root, std::string_view holder, Diagnostics& diagnostics) {
    const bool has_meaning = is_among(
        root.tag(),
        "worldbody body frame replicate attach geom inertial joint compiler default asset mesh "
        "model include robot sdf");
    if (root.tag() != "mujoco" && root.tag() != "mujocoinclude")
        report_root(root, holder, has_meaning, diagnostics);
    check_vocabulary(root, mjcf_vocabulary(has_meaning ? "mujoco" : root.tag(), holder),
                     diagnostics);
    report_contradictions(root, diagnostics);
}

}  // namespace massprop
