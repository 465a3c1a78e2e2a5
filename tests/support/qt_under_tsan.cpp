// Debian's Qt is not built for ThreadSanitizer, which therefore cannot see that Qt's locks order what one thread hands
// to another. In that build the linker sends our calls that hand work over through this file, which tells it so.
#include <sanitizer/tsan_interface.h>

#include <QThreadPool>
#include <memory>

namespace {

using Slot = QtPrivate::QSlotObjectBase;

/// A call that is posted to another thread. It comes after all that its sender did before.
class OrderedCall : public Slot {
public:
    explicit OrderedCall(Slot* inner) : Slot(perform), inner_(inner) { __tsan_release(this); }

private:
    static void perform(int operation, Slot* base, QObject* receiver, void** arguments, bool* /*result*/) {
        __tsan_acquire(base);
        auto* self = static_cast<OrderedCall*>(base);
        if (operation == Call) self->inner_->call(receiver, arguments);
        if (operation != Destroy) return;
        self->inner_->destroyIfLastRef();
        delete self;
    }

    Slot* inner_;
};

}  // namespace

// tests/CMakeLists.txt has the same four names.
#define MERLON_WRAPS(symbol, Result, name, ...)               \
    Result real##name(__VA_ARGS__) __asm__("__real_" symbol); \
    Result wrapped##name(__VA_ARGS__) __asm__("__wrap_" symbol)
MERLON_WRAPS("_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv", bool,
             Invoke, QObject*, Slot*, Qt::ConnectionType, void*);
MERLON_WRAPS("_ZN11QThreadPool5startEP9QRunnablei", void, Start, QThreadPool*, QRunnable*, int);
MERLON_WRAPS("_ZN11QThreadPool11waitForDoneEi", bool, Wait, QThreadPool*, int);
MERLON_WRAPS("_ZN11QThreadPoolD1Ev", void, Destroy, QThreadPool*);

bool wrappedInvoke(QObject* receiver, Slot* call, Qt::ConnectionType type, void* result) {
    return realInvoke(receiver, new OrderedCall(call), type, result);
}

namespace {

/// A job comes after what its starter did before, and before the end of any wait for its pool.
class OrderedJob : public QRunnable {
public:
    OrderedJob(QThreadPool* pool, QRunnable* job) : pool_(pool), job_(job) { __tsan_release(this); }

    void run() override {
        __tsan_acquire(this);
        // Our pools have one thread each, so their jobs keep their order.
        __tsan_acquire(pool_);
        std::exchange(job_, nullptr)->run();
        __tsan_release(pool_);
    }

private:
    QThreadPool* pool_;
    /// QtConcurrent leaves each of its jobs for the pool to delete.
    std::unique_ptr<QRunnable> job_;
};

}  // namespace

void wrappedStart(QThreadPool* pool, QRunnable* job, int priority) {
    realStart(pool, new OrderedJob(pool, job), priority);
}

bool wrappedWait(QThreadPool* pool, int milliseconds) {
    const bool done = realWait(pool, milliseconds);
    __tsan_acquire(pool);
    return done;
}

void wrappedDestroy(QThreadPool* pool) {
    wrappedWait(pool, -1);
    realDestroy(pool);
}
