#include <cstdio>

#include <massprop/model/evaluate.hpp>
#include <massprop/model/materials.hpp>

int main() {
    using namespace massprop;
    const Part handle{.name = "handle",
                      .content = Solid{Cylinder{.radius = 0.015, .length = 0.3}},
                      .density = density_of("oak")};
    const Part head{.name = "head",
                    .content = Solid{Box{{0.1, 0.03, 0.03}}},
                    .mass = 0.6,
                    .parent_from_part = {.position = {0, 0, 0.165}}};

    Diagnostics diagnostics;
    const std::optional<Body> hammer = evaluate({.parts = {handle, head}}, diagnostics);
    for (const Diagnostic& diagnostic : diagnostics.list()) {
        std::fprintf(stderr, "%s: %s\n", diagnostic.path.c_str(), diagnostic.message.c_str());
    }
    if (!hammer) return 2;

    const MassProperties& total = hammer->total;
    std::printf("%.4f kg, centre at z = %.4f m, Ixx = %.6f kg m^2\n", total.mass,
                total.center_of_mass.z, inertia_about_com(total).xx);
}
