// fmt's functions, compiled once. As headers they were nearly half of every unit's code, and its
// shared library would load the C++ runtime, which is a third of a small run.
#include <fmt/format-inl.h>

FMT_BEGIN_NAMESPACE
namespace detail {

template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template char decimal_point_impl<char>(locale_ref);
#if FMT_VERSION < 110000
template void vformat_to<char>(buffer<char>&, string_view, format_args, locale_ref);
#endif

}  // namespace detail

#if FMT_VERSION < 120000
template std::locale detail::locale_ref::get<std::locale>() const;
#else
template std::locale locale_ref::get<std::locale>() const;
#endif
FMT_END_NAMESPACE
