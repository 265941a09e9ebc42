#include "massprop/mesh/integrals.hpp"

namespace massprop {

MassProperties MomentIntegral::result() const {
    const double measure = measure_.value();
    if (measure == 0) return {};
    const Vec3 centroid = first_.value() / measure;
    return {measure, to_point(reference_) + centroid, second_.value() - measure * outer(centroid)};
}

}  // namespace massprop
