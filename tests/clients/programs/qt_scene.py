"""Qt Quick above a QOpenGLWidget. It repeats only with QT_HASH_SEED=0."""
import itertools
import pathlib

import numpy
from PyQt5 import QtCore, QtGui, QtQuick, QtTest, QtWidgets

import client

SIZE = QtCore.QSize(client.WIDTH, client.HEIGHT // 2)


class Painting(QtWidgets.QOpenGLWidget):
    """QPainter draws it with Qt's own shaders and the stencil buffer."""
    angle = 0

    def paintGL(self):
        painter = QtGui.QPainter(self)
        gradient = QtGui.QRadialGradient(320, 120, 300)
        gradient.setStops([(0, QtGui.QColor("gold")), (1, QtGui.QColor("navy"))])
        painter.fillRect(self.rect(), gradient)
        painter.drawText(20, 30, "QOpenGLWidget")
        painter.translate(320, 120)
        painter.rotate(self.angle)
        texels = client.tiles()
        painter.drawImage(QtCore.QRect(-220, -60, 160, 160),
                          QtGui.QImage(texels.data, 256, 256, QtGui.QImage.Format_RGB888))
        painter.setPen(QtGui.QPen(QtGui.QColor("white"), 5))
        painter.setBrush(QtGui.QColor(255, 40, 40, 140))
        tips = 105 * numpy.exp(0.8j * numpy.pi * numpy.arange(5))
        star = QtGui.QPolygonF(QtCore.QPointF(tip.real - 40, tip.imag) for tip in tips)
        painter.drawPolygon(star)


def array_of(image):
    image = image.convertToFormat(QtGui.QImage.Format_RGBX8888)
    pixels = numpy.frombuffer(image.constBits().asstring(image.sizeInBytes()), "u1")
    return pixels.reshape(image.height(), -1, 4)


def frames():
    quick = QtQuick.QQuickView()
    quick.setSource(QtCore.QUrl.fromLocalFile(str(pathlib.Path(__file__).with_suffix(".qml"))))
    quick.resize(SIZE)
    quick.show()
    painting = Painting()
    painting.setFixedSize(SIZE)
    painting.show()
    QtTest.QTest.qWaitForWindowExposed(quick)
    for frame in itertools.count():
        painting.angle = 10 + 3 * frame
        quick.rootObject().setProperty("angle", painting.angle)
        yield numpy.vstack([array_of(quick.grabWindow()), array_of(painting.grabFramebuffer())])


application = QtWidgets.QApplication([])
client.run(frames())
