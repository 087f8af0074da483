# A peptide as a cartoon, as impostors of spheres and sticks, and under a translucent surface.
fab ACDEFGHIKLMNPQRS, peptide, ss=1
hide everything
dss
show cartoon
show spheres, resi 1-3
show sticks, resi 4-10
show surface, resi 13-16
set transparency, 0.4
label resi 7 and name CA, "histidine"
bg_color grey20
orient
