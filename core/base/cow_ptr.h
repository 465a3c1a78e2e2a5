#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace merlon {

/// A copy-on-write pointer: copies share one value, until one of them asks to change it.
///
/// A `shared_ptr`'s `use_count` cannot decide that. It is read without ordering, so when it falls to 1 on another
/// thread, our first write may race with that thread's last read. This count is released by each holder that lets go,
/// and acquired before a write.
template <class Value>
class CowPtr {
public:
    CowPtr() = default;
    CowPtr(std::nullptr_t) {}
    CowPtr(const CowPtr& other) : node_(other.node_) {
        if (node_) node_->holders.fetch_add(1, std::memory_order_relaxed);
    }
    CowPtr(CowPtr&& other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
    CowPtr& operator=(CowPtr other) noexcept {
        std::swap(node_, other.node_);
        return *this;
    }
    ~CowPtr() {
        if (node_ && node_->holders.fetch_sub(1, std::memory_order_acq_rel) == 1) destroy(node_);
    }

    /// One that holds a new, default value.
    [[nodiscard]] static CowPtr made() { return CowPtr(new Node()); }

    explicit operator bool() const { return node_ != nullptr; }
    [[nodiscard]] const Value* get() const { return node_ ? &node_->value : nullptr; }
    const Value& operator*() const { return node_->value; }
    const Value* operator->() const { return &node_->value; }
    [[nodiscard]] bool isShared() const { return node_ && node_->holders.load(std::memory_order_acquire) > 1; }

    /// The value, ready to be changed: made when there is none, and copied first when another holds it too.
    Value& writable() {
        if (!node_) *this = made();
        if (isShared()) *this = CowPtr(new Node{node_->value});
        return node_->value;
    }

private:
    struct Node {
        Value value;
        std::atomic<std::uint32_t> holders{1};
    };

    explicit CowPtr(Node* node) : node_(node) {}

    // Out of line, so that GCC 12 cannot warn falsely of a use after free by the other holders.
    [[gnu::noinline]] static void destroy(Node* node) { delete node; }

    Node* node_ = nullptr;
};

}  // namespace merlon
