#include <cstdio>

#include <massprop/commands/reply.hpp>

int main() {
    using namespace massprop;
    const Input car("samples/race_car.json");
    Diagnostics diagnostics;
    const auto heavy = compute(car, {.loading = {.set = {{"driver", "90 kg"}}}}, diagnostics);
    const auto drawing = report(car, {.is_drawing = true}, diagnostics);
    std::fputs(diagnostics_as_text(diagnostics.list(), false).c_str(), stderr);
    if (!heavy || !drawing) return 2;

    std::printf("%.1f kg, and %zu bytes of SVG\n", heavy->bodies[0].body.total.mass,
                drawing->text.size());
}
