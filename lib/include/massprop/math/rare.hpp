#pragma once

#include <memory>
#include <optional>

namespace massprop {

/// As std::optional, for a value that few parts have. Without one it takes only a pointer's room,
/// which counts in a model of a million parts.
template <class Value>
class Rare {
public:
    Rare() = default;
    Rare(std::nullopt_t /*none*/) {}
    Rare(Value value) : value_(std::make_unique<Value>(std::move(value))) {}
    Rare(std::optional<Value> value)
        : value_(value ? std::make_unique<Value>(std::move(*value)) : nullptr) {}
    operator std::optional<Value>() const { return value_ ? std::optional(*value_) : std::nullopt; }

    Rare(const Rare& other) : value_(other ? std::make_unique<Value>(*other) : nullptr) {}
    Rare(Rare&&) noexcept = default;
    Rare& operator=(Rare other) noexcept {
        value_ = std::move(other.value_);
        return *this;
    }
    ~Rare() = default;

    explicit operator bool() const { return has_value(); }
    [[nodiscard]] bool has_value() const { return value_ != nullptr; }
    [[nodiscard]] Value value_or(Value other) const { return value_ ? *value_ : std::move(other); }
    void reset() { value_.reset(); }

    /// Null without a value.
    [[nodiscard]] const Value* get() const { return value_.get(); }
    const Value& operator*() const { return *value_; }
    Value& operator*() { return *value_; }
    const Value* operator->() const { return value_.get(); }
    Value* operator->() { return value_.get(); }

private:
    std::unique_ptr<Value> value_;
};

}  // namespace massprop
