#pragma once

#include <array>
#include <cstdio>
#include <initializer_list>

// What the probes share with each other, and with test_engines.py.
namespace probe {

// The model is placed here, turned by this quaternion (w, x, y, z), and given this torque for
// each kg: Newton ignores very small accelerations.
constexpr std::array<double, 3> position{0.7, -1.3, 2.1};
constexpr std::array<double, 4> quaternion{0.8, 0.2, -0.4, 0.4};
constexpr std::array<double, 3> torque{1, 2, 3};

// Then another copy falls from this height onto the plane z = 0, for so many steps.
constexpr double drop_height = 0.2;
constexpr double gravity = 9.81;
constexpr double time_step = 1.0 / 200;
constexpr int drop_steps = 400;

inline void print(const char* label, int index, std::initializer_list<double> values) {
    std::printf("%s %d", label, index);
    for (const double value : values) std::printf(" %.17g", value);
    std::printf("\n");
}

template <class Vector>
void print_vector(const char* label, int index, const Vector& v) {
    print(label, index, {v[0], v[1], v[2]});
}

/// A frame, by its origin and the images of its axes.
template <class Vector>
void print_frame(const char* label, int index, const Vector& origin, const Vector& x,
                 const Vector& y, const Vector& z) {
    print(label, index,
          {origin[0], origin[1], origin[2], x[0], x[1], x[2], y[0], y[1], y[2], z[0], z[1], z[2]});
}

}  // namespace probe
