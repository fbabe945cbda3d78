import QtQuick 2.0

Rectangle {
  property real angle
  width: 640; height: 240
  gradient: Gradient {
    GradientStop { position: 0; color: "#203050" }
    GradientStop { position: 1; color: "#80a0c0" }
  }

  // A turned clip needs the stencil buffer, and distance-field text needs derivatives.
  Rectangle {
    id: card
    x: 40; y: 50; width: 220; height: 140; radius: 24
    rotation: angle; clip: true; antialiasing: true
    color: "#f0d080"; border { color: "white"; width: 4 }
    Text { anchors.centerIn: parent; text: "Qt Quick"; font.pixelSize: 64 }
  }
  Rectangle { x: 200; y: 110; width: 120; height: 120; radius: 60; color: "red"; opacity: 0.5 }
  ShaderEffect {
    property var source: ShaderEffectSource { sourceItem: card }
    x: 370; y: 40; width: 240; height: 160
    fragmentShader: "
      uniform sampler2D source;
      varying vec2 qt_TexCoord0;
      void main() {
        gl_FragColor = texture2D(source, qt_TexCoord0 + 0.03 * sin(20.0 * qt_TexCoord0.yx)).bgra;
      }"
  }
}
