#include "core/assets/model_library.h"

#include <gtest/gtest.h>

#include <future>

namespace merlon {
namespace {

TEST(ModelLibrary, LetsOldScriptMeshesGoButNotThoseInUse) {
    const ModelLibrary library;
    const ModelMeshPtr inUse = library.mesh({.source = "in use"});
    const std::weak_ptr<const ModelMesh> dropped = library.mesh({.source = "dropped"});
    const std::weak_ptr<const ModelMesh> fromFile = library.mesh({.file = "a.obj"});
    EXPECT_FALSE(dropped.expired());
    for (int edit = 0; edit < 1000; ++edit) std::ignore = library.mesh({.source = std::to_string(edit)});
    EXPECT_TRUE(dropped.expired());
    EXPECT_FALSE(fromFile.expired());
    EXPECT_EQ(library.mesh({.source = "in use"}), inUse);
}

TEST(ModelLibrary, AnswersWhileAnotherThreadDecodesAPicture) {
    std::promise<void> decoding;
    std::promise<void> answered;
    const auto slowly = [&](const std::string&) -> Result<Image> {
        decoding.set_value();
        answered.get_future().wait();
        return Image(2, 2);
    };
    ModelLibrary library;
    library.setReaders({.picture = slowly});
    std::future<double> width = std::async(std::launch::async, [&] { return library.picture("slow.png").width(); });
    decoding.get_future().wait();
    EXPECT_TRUE(library.files().empty());
    answered.set_value();
    EXPECT_EQ(width.get(), 2);
}

}  // namespace
}  // namespace merlon
