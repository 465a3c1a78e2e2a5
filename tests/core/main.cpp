#include <gtest/gtest.h>

#include <QCoreApplication>

int main(int argc, char** argv) {
    // The same cases at every run. Set RC_PARAMS to try others, or more.
    if (!qEnvironmentVariableIsSet("RC_PARAMS")) qputenv("RC_PARAMS", "seed=1993 max_success=60");
    testing::InitGoogleTest(&argc, argv);
    const QCoreApplication application(argc, argv);
    return RUN_ALL_TESTS();
}
