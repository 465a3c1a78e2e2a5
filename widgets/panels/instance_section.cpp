#include <QFileInfo>
#include <QHBoxLayout>
#include <QPushButton>

#include "core/edit/prefabs/membership.h"
#include "widgets/framework/prefab_links.h"
#include "widgets/panels/form.h"
#include "widgets/panels/sections.h"

namespace merlon {
namespace {

class InstanceSection : public Section {
    MERLON_TRANSLATES(InstanceSection)
public:
    explicit InstanceSection(Session& session) : Section(session) {
        auto* row = new QWidget;
        auto* layout = new QHBoxLayout(row);
        layout->setContentsMargins({});
        const auto add = [&](const char* id, const QString& text, const QString& tip, void (*run)(Session&)) {
            auto* button = new QPushButton(text);
            button->setObjectName(id);
            button->setToolTip(tip);
            button->setFocusPolicy(Qt::NoFocus);
            button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            connect(button, &QPushButton::clicked, this, [&session, run] { run(session); });
            layout->addWidget(button);
        };
        add("instance-select", tr("Select"), tr("Select all of this instance"), selectInstances);
        add("instance-save", tr("Apply"), tr("Save this instance as the prefab, and update every other"),
            saveInstanceToPrefab);
        add("instance-reset", tr("Reset"), tr("Make this instance what the prefab is"), resetInstances);
        add("instance-unlink", tr("Unlink"), tr("Keep it as it is, whatever becomes of the prefab"), unlinkInstances);
        addWide(row);
    }

    void refresh() override {
        const Topology& topology = session().document().committed();
        const std::vector<InstanceId> instances = instancesOf(topology.level(), session().document().selection());
        setVisible(!instances.empty());
        if (instances.empty()) return;
        if (instances.size() > 1) return setHeading(tr("%1 placed prefabs").arg(instances.size()));
        const QFileInfo file(qs(topology.level().instances[instances[0]].file));
        QString heading = tr("Prefab %1").arg(file.completeBaseName().toHtmlEscaped());
        if (isChangedInPlace(topology, instances[0])) heading = tr("%1, changed here").arg(heading);
        setHeading(file.exists() ? heading : tr("%1 (its file is missing)").arg(heading));
    }
};

}  // namespace

Section* instanceSection(Session& session) { return new InstanceSection(session); }

}  // namespace merlon
