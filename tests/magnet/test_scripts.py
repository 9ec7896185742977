"""A student's dobleNada.m as the polygon."""

import pytest

from magnet import polygon
from tests.magnet.support import TRIANGLE

XY = "x = [0 4 0];\ny = [0 0 3];\n"
GAME = """
xp = input('Dame x = [1 2 3], 100%: '); yp = input("y; it's: ");
[xc, yc] = encuentraVerticeMasCercano(x, y, xp, yp);
if inpolygon(xn, yn, x, y) == 1
    disp('El iman continua dentro del poligono. Has perdido :(')
end
clf; fill(x, y, 'g'); plot(xp,yp,'x','LineWidth',8,'MarkerSize',14);
"""
FUNCTIONS = """
function [x, y] = doblaDistancia(xp, yp, xv, yv)
    x = xp + (xp - xv);
    y = yp + (yp - yv);
end
"""
READ = {
    "plain": f"clear all; close all; clc\n{XY}",
    "one line": "x=[0,4,0], y=[0,0,3]",
    "comments": f"% x = [9 9 1];\n#y = [1 2 3]\n%{{\nx = [1 5 1];\n%}}\n{XY}% it's done",
    "continued": "x = ...\n [0, 4, ... the base\n 0]; % x\ny = [0 0 ...\n 3];",
    "closed": "x = [0 4 0 0]; y = [0 0 3 0];",
    "closed later": f"{XY}x = [x x(1)]; y(end+1) = y(1);",
    "closed by number": f"{XY}x(4) = x(1); y = [y, y(1)];",
    "closed by length": f"{XY}n = length(x); x(n+1) = x(1); y(length(y) + 1) = y(1);",
    "columns": "x = [0; 4; 0];\ny = [0  % A\n 0\n 3\n];",
    "transposed": "x = [0 4 0]'; y = [0 0 3].'; x = x'; y = y(:); % x'",
    "numbers": "x = [0.0 +8/2 -0]; y = [0. 0e0 .3e1];",
    "asked again": f"{XY}x = input('x: ');\ny = str2double(input('y: ', 's'));\nx = 2*x - xc;",
    "asked first": f"x = input('x: '); y = input('y: '); a = x; b = y;\n{XY}",
    "clicked": f"{XY}[x, y] = ginput(1);\n[x, y] = doblaDistancia(x, y, xc, yc);",
    "from a pair": f"{XY}p = input('punto: '); x = p(1); y = p(2);",
    "fixed point": f"{XY}px = x; py = y; x = 1.5; y = 1;",
    "emptied first": f"x = []; y = [];\n{XY}",
    "set twice alike": XY * 2,
    "matrix": "P = [0 0\n 4 0\n 0 3];\nx = P(:, 1); y = P(:, 2)';",
    "numbered matrix": "P = [1 0 0; 2 4 0; 3 0 3];\nx = P(:,2); y = P(:,3);",
    "matrix of rows": "P = [0 4 0; 0 0 3];\nx = P(1,:); y = P(2,:);",
    "capitals": "X = [0 4 0]; Y = [0 0 3];",
    "other names": "xv = [0 4 0]; yv = [0 0 3]; x = input('x'); y = input('y');",
    "other lists": f"{XY}xs = [1 2 3]; ys = [4 5 7]; color = [0 1 0];",
    "function file": f"function dobleNada()\n{XY}",
    "function first": f"1;\n{FUNCTIONS.replace('end', 'endfunction')}{XY}",
    "function first, with a plain end": f"1;\n{FUNCTIONS}{XY}",
}


@pytest.mark.parametrize("name", READ)
def test_the_lines_that_set_x_and_y_give_the_polygon(name):
    script = READ[name] + GAME + FUNCTIONS
    assert polygon(script).unwrap() == TRIANGLE
    assert polygon(script.replace("\n", "\r\n")).unwrap() == TRIANGLE


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (f"{XY}x = [0 5 0];", "two polygons, that of line 1 and that of line 3"),
        (f"if n == 1\n{XY}else x = [0 4 4 0]; y = [0 0 3 3];\nend", "line 2 and that of line 4"),
        (f"{XY}function dibuja\nx = [0 5 0]; y = [0 0 3];", "line 1 and that of line 4"),
        ("x1 = [0 4 0]; y1 = [0 0 3];\nx2 = [0 5 0]; y2 = [0 0 3];", "two polygons"),
        ("P = [0 0; 4 0; 0 3];\nP = [0 0; 5 0; 0 3];\nx = P(:,1); y = P(:,2);", "two polygons"),
        (f"{XY}x = 2 * x;", "line 3: 'x' is worked out"),
        (f"{XY}a = [1 ...\n 2];\ny(2) = 1;", "line 5: 'y' is worked out"),
        (f"x = [];\nif n, x = cos(t); else\n{XY}end", "line 2: 'x' is worked out"),
        (f"{XY}x += 1;", "'x' is worked out"),
        (f"{XY}x = [x 7]; y = [y 1];", "'x' is worked out"),
        (f"{XY}x = rand(1,3);", "'x' is worked out"),
        (f"{XY}[x, y] = gira(x, y);", "'x' is worked out"),
        (f"{XY}x.*=2;", "'x' is worked out"),
        (f"{XY}x = x + input('dx');", "'x' is worked out"),
        ("x = [0 2 1]; y = [0 0 sqrt(3)];", "'y' is worked out"),
        ("t = 0:5; x = cos(t); y = sin(t);", "never run"),
        ("x = [0 5 - 1 0]; y = [0 0 3];", "line 1: 'x' is worked out"),
        (f"function juego\n{XY}if n\n  n = 1;\nend\nx = 2 * x;", "line 7: 'x' is worked out"),
        ("x = [0 4 0 0];\ny = [0 0 3];", "line 2: x has 4 values and y has 3"),
        ("x = input('x'); y = input('y');", "does not set x and y to lists"),
    ],
)
def test_a_script_that_leaves_its_polygon_in_doubt_is_refused_with_the_reason(script, words):
    assert words in str(polygon(script + GAME).failure())
