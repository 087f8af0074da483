// A preview draws these by image-based CSG, which needs depth to be the same in every pass.
difference() {
   intersection() {
      cube(30, center = true);
      sphere(20, $fn = 24);
   }
   for (axis = [[0, 0, 0], [90, 0, 0], [0, 90, 0]])
      rotate(axis) cylinder(r = 8, h = 40, center = true, $fn = 12);
}
color("teal") translate([0, 0, -19]) cylinder(r = 24, h = 3, $fn = 6);
