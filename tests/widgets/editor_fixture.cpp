#include "tests/widgets/editor_fixture.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QDir>
#include <QDropEvent>
#include <QScreen>
#include <QScrollArea>
#include <QSettings>
#include <QTest>

#include "widgets/framework/preferences.h"
#include "widgets/framework/theme.h"

namespace merlon {

namespace {

void scrollIntoSight(const QWidget* widget) {
    for (QWidget* holder = widget->parentWidget(); holder; holder = holder->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(holder); area && area->widget()->isAncestorOf(widget)) {
            const QPoint middle = widget->mapTo(area->widget(), widget->rect().center());
            area->ensureVisible(middle.x(), middle.y(), 0, widget->height() / 2);
        }
    }
}

}  // namespace

void InTheEditor::SetUp() {
    QSettings().clear();
    if (!theme().dark) applyTheme(true);
    for (const char* folder : {"recovery", "prefabs"}) QDir(dataFolder(folder)).removeRecursively();
}

void InTheEditor::start(const std::string& path) {
    editor.reset();
    editor = std::make_unique<Editor>();
    ASSERT_TRUE(editor->files.open(qs(path)));
    editor->windows.show();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(&editor->windows.planWindow(), 30000));
    editor->windows.planWindow().activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&editor->windows.planWindow(), 30000));
    ASSERT_TRUE(QTest::qWaitFor([&] { return viewport().frames() > 0; }, 60000));
    settle();
}

void InTheEditor::startWith(const Topology& topology) {
    must(saveLevel(scratch.path("level.merlon"), topology.level()));
    start(scratch.path("level.merlon"));
}

InTheEditor::Place InTheEditor::plan(double x, double y) const {
    return {planView().window()->windowHandle(),
            planView().mapTo(planView().window(), planView().positionOf(pointAt(x, y)).toPoint())};
}

InTheEditor::Place InTheEditor::space(const Vector3& point) const {
    return {viewport().surface(), viewport().positionOf(point).toPoint()};
}

InTheEditor::Place InTheEditor::on(const QWidget* widget) {
    scrollIntoSight(widget);
    return {widget->window()->windowHandle(), widget->mapTo(widget->window(), widget->rect().center())};
}

void InTheEditor::moveTo(const Place& place) { QTest::mouseMove(place.window, place.position); }

void InTheEditor::press(const Place& place, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    ++inputs;
    moveTo(place);
    QTest::mousePress(place.window, button, modifiers, place.position);
}

void InTheEditor::release(const Place& place, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    moveTo(place);
    QTest::mouseRelease(place.window, button, modifiers, place.position);
}

void InTheEditor::click(const Place& place, Qt::KeyboardModifiers modifiers) {
    drag(place, place, Qt::LeftButton, modifiers);
}

void InTheEditor::drag(const Place& from, const Place& to, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    press(from, button, modifiers);
    moveTo({to.window, (from.position + to.position) / 2});
    release(to, button, modifiers);
}

void InTheEditor::turnWheel(const Place& place, int notches, Qt::KeyboardModifiers modifiers) {
    ++inputs;
    moveTo(place);
    QWheelEvent event(place.position, place.window->mapToGlobal(place.position), {}, {0, 120 * notches}, {}, modifiers,
                      Qt::NoScrollPhase, false);
    QApplication::sendEvent(place.window, &event);
}

void InTheEditor::key(const QString& chord) {
    ++inputs;
    const QKeyCombination keys = QKeySequence(chord)[0];
    QTest::keyClick(editor->windows.planWindow().windowHandle(), keys.key(), keys.keyboardModifiers());
}

void InTheEditor::type(const QString& text) {
    inputs += static_cast<int>(text.size());
    for (const QChar character : text)
        QTest::keyClick(editor->windows.planWindow().windowHandle(), character.toLatin1());
}

void InTheEditor::fillIn(const QString& field, const QString& text) {
    settle();
    click(on(named<QWidget>(field)));
    type(text);
    key("Return");
}

InTheEditor::Place InTheEditor::row(const QString& list, int number, int column) {
    settle();
    const auto* view = named<QAbstractItemView>(list);
    scrollIntoSight(view);
    const QRect cell = view->visualRect(view->model()->index(number, column));
    return {view->window()->windowHandle(),
            view->viewport()->mapTo(view->window(), cell.topLeft() + QPoint(10, cell.height() / 2))};
}

void InTheEditor::run(const QString& command) {
    key("Ctrl+Shift+P");
    type(command);
    key("Return");
    settle();
}

void InTheEditor::dragIn(QObject* target, QPoint place, const QMimeData& cargo, bool drop) {
    QDragEnterEvent enter(place, Qt::CopyAction, &cargo, Qt::LeftButton, {});
    QApplication::sendEvent(target, &enter);
    QDropEvent dropped(place, Qt::CopyAction, &cargo, Qt::LeftButton, {});
    if (drop) QApplication::sendEvent(target, &dropped);
}

void InTheEditor::willAnswer(QMessageBox::StandardButton button) {
    auto* watch = new QTimer(&editor->windows);
    watch->callOnTimeout([=, this] {
        auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        if (!box || !box->button(button)) return;
        asked = box->text().toStdString();
        watch->stop();
        box->button(button)->click();
    });
    watch->start(10);
}

void InTheEditor::willFill(std::function<void(QDialog&)> fill) {
    auto* watch = new QTimer(&editor->windows);
    watch->callOnTimeout([watch, fill = std::move(fill)] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (!dialog || dialog->objectName() == "progress") return;
        watch->stop();
        fill(*dialog);
    });
    watch->start(10);
}

void InTheEditor::settle() {
    // Light is baked at a low priority, which takes minutes under ThreadSanitizer on a busy machine.
    constexpr int kLongestBakeMs = 600000;
    QTest::qWait(60);
    EXPECT_TRUE(QTest::qWaitFor([&] { return !viewport().isBehind() && !editor->session.isBehind(); }, kLongestBakeMs));
    // What has just arrived from another thread is still to be painted.
    QTest::qWait(20);
}

QImage InTheEditor::picture(const QWidget& view) {
    settle();
    const QPoint corner = view.mapToGlobal(QPoint());
    return view.screen()->grabWindow(0, corner.x(), corner.y(), view.width(), view.height()).toImage();
}

double InTheEditor::difference(const QImage& a, const QImage& b) {
    int changed = 0;
    for (int y = 0; y < a.height(); y += 2) {
        for (int x = 0; x < a.width(); x += 2) changed += std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))) > 8;
    }
    return 4.0 * changed / a.width() / a.height();
}

}  // namespace merlon
