#include <gtest/gtest.h>

#include <QApplication>
#include <QStandardPaths>

#include "core/base/platform.h"
#include "widgets/framework/theme.h"

int main(int argc, char** argv) {
    merlon::prepareProcess();
    testing::InitGoogleTest(&argc, argv);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("MerlonTests");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QStandardPaths::setTestModeEnabled(!qEnvironmentVariableIsSet("XDG_CONFIG_HOME"));
    merlon::applyTheme(true);
    return RUN_ALL_TESTS();
}
