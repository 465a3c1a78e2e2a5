#pragma once

#include <QPen>
#include <QRectF>
#include <QtMath>
#include <cmath>

namespace merlon {

// Small things that the plan's painters share.

inline QPointF toward(double degrees, double length) {
    return {length * std::cos(qDegreesToRadians(degrees)), -length * std::sin(qDegreesToRadians(degrees))};
}

inline QPen pen(const QColor& colour, double width, Qt::PenStyle style = Qt::SolidLine) {
    return {colour, width, style, Qt::RoundCap, Qt::RoundJoin};
}

inline QRectF square(QPointF centre, double reach) {
    return {centre.x() - reach, centre.y() - reach, 2 * reach, 2 * reach};
}

}  // namespace merlon
