// Text from distance fields, antialiased shapes, and effects that go through framebuffers.
import QtQuick 2.12
import QtGraphicalEffects 1.12

Rectangle {
   width: 480
   height: 360
   gradient: Gradient {
      GradientStop { position: 0; color: "#dde6f0" }
      GradientStop { position: 1; color: "#607890" }
   }
   Rectangle {
      id: card
      x: 20; y: 20; width: 200; height: 140; radius: 24
      color: "tomato"
      border { width: 4; color: "white" }
      Text { anchors.centerIn: parent; text: "Quick"; font.pixelSize: 48; rotation: -12 }
   }
   GaussianBlur { x: 260; y: 20; width: 200; height: 140; source: card; radius: 6; samples: 13 }
   HueSaturation { x: 20; y: 200; width: 200; height: 140; source: card; hue: 0.4 }
   ConicalGradient {
      x: 260; y: 200; width: 200; height: 140; rotation: 8
      gradient: Gradient {
         GradientStop { position: 0; color: "gold" }
         GradientStop { position: 1; color: "navy" }
      }
   }
}
