#include <gmock/gmock.h>

#include <QDir>

#include "core/storage/files.h"
#include "tests/fuzz/targets.h"
#include "tests/support/levels.h"
#include "tests/support/source_path.h"

namespace merlon {

namespace {

// Under the sanitizers, each once ended the program.
TEST(FuzzFindings, AreHarmless) {
    const QFileInfoList findings = QDir(sourcePath("tests/fuzz/findings").c_str()).entryInfoList(QDir::Files);
    ASSERT_FALSE(findings.empty());
    for (const QFileInfo& file : findings) {
        const auto& target = fuzzTargets().at(file.fileName().section('-', 0, 0).toStdString());
        EXPECT_NO_THROW(target(must(readFile(file.filePath().toStdString())))) << file.fileName().toStdString();
    }
}

}  // namespace

}  // namespace merlon
