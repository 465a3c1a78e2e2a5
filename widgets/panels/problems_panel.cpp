#include <QCheckBox>
#include <QLabel>
#include <QListView>
#include <QPainter>
#include <QScopedValueRollback>

#include "core/base/checkpoints.h"
#include "core/base/platform.h"
#include "core/checks/near_problems.h"
#include "core/formats/registry.h"
#include "core/scene/dirty_set.h"
#include "core/storage/files.h"
#include "core/storage/wad_saving.h"
#include "widgets/framework/theme.h"
#include "widgets/panels/panel.h"
#include "widgets/panels/rows.h"

namespace merlon {
namespace {

QPixmap dot(const QColor& colour, qreal pixelRatio) {
    QPixmap picture(QSize(12, 12) * pixelRatio);
    picture.setDevicePixelRatio(pixelRatio);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(2, 2, 8, 8);
    return picture;
}

using Problems = std::vector<Problem>;

class ProblemsPanel : public Panel {
    MERLON_TRANSLATES(ProblemsPanel)

public:
    ProblemsPanel(Session& session, std::function<void(int, int)> counted)
        : Panel(session), counted_(std::move(counted)) {
        list_->setObjectName("problem-list");
        list_->setModel(rows_);
        list_->setUniformItemSizes(true);
        list_->setFocusPolicy(Qt::ClickFocus);
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        summary_->setForegroundRole(QPalette::PlaceholderText);
        column()->addWidget(list_);
        QHBoxLayout* row = addRow();
        row->addWidget(summary_, 1);
        fix_ = addButton(row, "fix-one", {}, [this] { fix(false); });
        fixAll_ = addButton(row, "fix-all", {}, [this] { fix(true); });
        connect(list_, &QListView::clicked, this, &ProblemsPanel::reveal);
        connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this, [this] {
            refresh();
            if (list_->hasFocus() && !refilling_) reveal();
        });
        waiting_.setSingleShot(true);
        waiting_.callOnTimeout(this, &ProblemsPanel::check);
        listing_.setSingleShot(true);
        listing_.callOnTimeout(this, &ProblemsPanel::list);
        observe(this, {&session.document().replaced}, [this] {
            lister_.callOff();
            take({});
        });
        observe(this, {&session.document().levelChanged}, [this] { catchUp(); });
        observe(this, {&session.document().historyChanged}, [this] { checkSoon(); });
        observe(this, {&session.workspace().view.assetsChanged}, [this] {
            sweeper_.discard(std::exchange(near_, nullptr));
            checkSoon();
        });
    }

    [[nodiscard]] QSize sizeHint() const override { return {400, 130}; }

private:
    [[nodiscard]] const Problem* current() const {
        const int row = list_->currentIndex().row();
        return row >= 0 ? &problems_.at(row) : nullptr;
    }

    /// What is near an edit is checked at once, even during a drag. The rest waits for another thread.
    void checkSoon() {
        stale_ = true;
        worker_.callOff();
        waiting_.start(100);
    }

    void catchUp() {
        if (!near_) return;
        const Topology& shown = session().document().shown();
        isNearBehind_ =
            isNearBehind_ || isLargeChange(near_->topology(), shown, Scene::kMostAtOnce, Scene::kMostEdgesAtOnce);
        if (isNearBehind_) return waiting_.start(100);
        if (!isDoneAtOnce([&] { near_->update(shown); })) {
            // It has been left half done, so the other thread starts afresh.
            sweeper_.discard(std::exchange(near_, nullptr));
            return waiting_.start(100);
        }
        if (!listing_.isActive()) listing_.start(100);
    }

    void check() {
        worker_.start([this, topology = workspace().document.committed(), assets = workspace().view.scene().assets(),
                       shown = workspace().document.shown(), whole = !near_,
                       behind = near_ && isNearBehind_ ? std::make_shared<NearProblems>(*near_) : nullptr,
                       home = session().home()](const Progress&) {
            lowerThreadPriority();
            if (behind) behind->update(shown);
            const auto near = whole ? std::make_shared<NearProblems>(shown, assets->definitions) : behind;
            Problems far = findFarProblems(topology, *assets);
            if (holdsMaps(home.path)) {
                const SaveOptions options{.map = home.options.map, .format = home.options.format, .source = home.path};
                for (Problem& loss : findWadProblems(topology, *assets, home.path, options))
                    far.push_back(std::move(loss));
            }
            return [this, near, assets, far = std::make_shared<const Problems>(std::move(far))] {
                if (near) {
                    sweeper_.discard(std::exchange(near_, near));
                    isNearBehind_ = false;
                    assets_ = assets;
                    catchUp();
                }
                far_ = far;
                stale_ = false;
                list();
            };
        });
    }

    void list() {
        lister_.callOff();
        if (!near_ || isNearBehind_) return;
        if (near_->size() + far_->size() <= Scene::kMostAtOnce) return take(near_->listWith(*far_));
        lister_.start([this, near = *near_, far = far_, keptAlive = assets_](const Progress&) {
            return [this, problems = std::make_shared<Problems>(near.listWith(*far))] { take(std::move(*problems)); };
        });
    }

    /// For a fix, which must not go by an earlier list. Returns whether the list is now that of the level.
    bool listNow() {
        if (stale_ || !near_ || isNearBehind_) return false;
        lister_.callOff();
        std::optional<Problems> problems = awaited(workspace().wait, [this] { return near_->listWith(*far_); });
        if (!problems) return false;
        take(*std::move(problems));
        return true;
    }

    void take(Problems problems) {
        if (problems != problems_) {
            const QScopedValueRollback guard(refilling_, true);
            const int row = list_->currentIndex().row();
            problems_ = std::move(problems);
            rows_->reset(problems_.size());
            list_->setCurrentIndex(
                rows_->index(std::clamp(row, 0, std::max(0, static_cast<int>(problems_.size()) - 1))));
        }
        const int errors = static_cast<int>(
            std::count_if(problems_.begin(), problems_.end(), [](const Problem& p) { return p.isError; }));
        const int warnings = static_cast<int>(problems_.size()) - errors;
        summary_->setText(problems_.empty() ? tr("No problems")
                                            : tr("Errors: %1   Warnings: %2").arg(errors).arg(warnings));
        counted_(errors, warnings);
        refresh();
    }

    void reveal() {
        if (const Problem* problem = current()) workspace().tools.reveal(Selection(problem->items), problem->at);
    }

    [[nodiscard]] Problems like(const Problem& model) const {
        Problems alike = problems_;
        std::erase_if(alike, [&](const Problem& problem) { return problem.kind != model.kind; });
        return alike;
    }

    void fix(bool all) {
        // A list that is still to be brought up to date may name things that have been mended.
        if (workspace().tools.busy()) return workspace().tools.cancel();
        if (!listNow() || !current()) return;
        const Problems chosen = all ? like(*current()) : std::vector{*current()};
        workspace().tools.perform([&] {
            return Proposal{
                .label = tr("Fix %1").arg(qs(std::string(chosen[0].kindName())).replace('-', ' ')).toStdString(),
                .edit = fixProblems(workspace().document.committed(), workspace().view.assets(), chosen),
                .excuse = tr("That could not be mended automatically.").toStdString()};
        });
    }

    void refresh() override {
        const bool fixable = current() && !current()->fix.empty();
        const auto alike = fixable ? std::ranges::count(problems_, current()->kind, &Problem::kind) : 0;
        fix_->setVisible(fixable);
        fixAll_->setVisible(alike > 1);
        if (fixable) fix_->setText(qs(current()->fix));
        fixAll_->setText(tr("Fix all %1 like it").arg(alike));
    }

    [[nodiscard]] QVariant describe(const Problem& problem, int role) const {
        if (role == Qt::DisplayRole) return qs(problem.message);
        return role == Qt::DecorationRole
                   ? dot(problem.isError ? theme().warning : QColor(0xE0C040), devicePixelRatioF())
                   : QVariant();
    }

    std::function<void(int, int)> counted_;
    QListView* list_ = new QListView;
    Rows* rows_ = new Rows(this, [this](int row, int role) { return describe(problems_.at(row), role); });
    QLabel* summary_ = new QLabel;
    QPushButton* fix_ = nullptr;
    QPushButton* fixAll_ = nullptr;
    Problems problems_;
    std::shared_ptr<NearProblems> near_;
    /// Whether it has missed an edit that was too large to follow at once.
    bool isNearBehind_ = false;
    /// What it was made with.
    AssetsPtr assets_;
    std::shared_ptr<const Problems> far_ = std::make_shared<Problems>();
    /// Whether those are of an earlier level.
    bool stale_ = true;
    bool refilling_ = false;
    QTimer waiting_;
    QTimer listing_;
    Sweeper sweeper_{std::make_unique<Background>()};
    /// Words the problems, where they are many.
    Background lister_;
    /// Last, so that it is waited for first.
    Background worker_;
};

}  // namespace

QWidget* problemsPanel(Session& session, std::function<void(int, int)> counted) {
    return new ProblemsPanel(session, std::move(counted));
}

}  // namespace merlon
