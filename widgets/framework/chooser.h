#pragma once

#include <QFrame>
#include <functional>
class QLineEdit;
class QListWidget;
class QTreeWidget;

namespace merlon {

/// A pop-up list with a search: every word typed must be somewhere in an entry. It deletes itself when it closes.
class Chooser : public QFrame {
public:
    struct Entry {
        /// A number, shown before the text.
        QString code;
        QString text;
        /// A category or a key, shown dimly after it.
        QString aside;
        /// Called when it comes into sight. A list with pictures also has its categories at the left.
        std::function<QPixmap()> picture;
    };

    static constexpr int kPictureSide = 32;

    /// Opens within the screen, as near to that place on it as fits. `chosen` gets the entry's index.
    Chooser(QWidget* parent, const QRect& place, std::vector<Entry> entries, int current,
            std::function<void(int)> chosen);

    /// Shows it above the search.
    void setTitle(const QString& text);

    /// Called with the entry that Enter would take.
    std::function<void(int)> onMarked;
    /// Called when it closes, before `chosen` if that is.
    std::function<void()> onHidden;

protected:
    void closeEvent(QCloseEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refill(int current);
    void choose();
    [[nodiscard]] QListWidget* makeCategories();

    std::vector<Entry> entries_;
    std::function<void(int)> chosen_;
    QLineEdit* search_;
    QTreeWidget* list_;
    /// Null without pictures.
    QListWidget* categories_ = nullptr;
};

}  // namespace merlon
