"""The words of magnet's prompts, pictures and error records, in each language."""

from escuadra_io.legacy import Words

WORDS: Words = {
    "ask": {"es": "Punto (x, y): ", "en": "Point (x, y): "},
    "ask_y": {"es": "Coordenada y: ", "en": "Coordinate y: "},
    "won": {"es": "Has ganado", "en": "You win: the magnet has left the polygon"},
    "lost": {"es": "Has perdido", "en": "You lose: the magnet is still inside the polygon"},
    "start": {"es": "inicio", "en": "start"},
    "nearest": {"es": "vértice más cercano", "en": "nearest vertex"},
    "landing": {"es": "aterrizaje", "en": "landing"},
    "wins": {"es": "gana el {percent:.3g}% (violeta)", "en": "{percent:.3g}% wins (violet)"},
    "no_wins": {"es": "no se puede ganar", "en": "cannot be won"},
    "winning_start": {"es": "un inicio que gana: {point}", "en": "a start that wins: {point}"},
    "share": {
        "es": "Fracción del área que gana: {share:.10g} ({percent:.4g}%)",
        "en": "Winning share of the area: {share:.10g} ({percent:.4g}%)",
    },
    "no_share": {
        "es": "No se puede ganar desde dentro de este polígono.",
        "en": "The game cannot be won from inside this polygon.",
    },
    "winning_point": {"es": "Un punto que gana: {point}", "en": "A point that wins: {point}"},
    "picture": {"es": "Imagen: {path}", "en": "Picture: {path}"},
    "checking": {"es": "Contorno", "en": "Outline"},
    "region": {"es": "Región", "en": "Region"},
    "not_point": {
        "es": "{text} no es un punto; escribe 1,2 o, con coma decimal, 0,8;0,9",
        "en": "{text} is not a point; type 1,2 or, with decimal commas, 0,8;0,9",
    },
    "whole_point": {
        "es": "esta línea es un punto completo, {point}; se descarta la x anterior",
        "en": "this line is a whole point, {point}; the x before it is dropped",
    },
    "end_of_input": {
        "es": "la entrada terminó sin un punto; escribe uno o usa --point X,Y",
        "en": "the input ended with no point; type one or use --point X,Y",
    },
    "outside": {
        "es": "el punto {point} está fuera del polígono; se juega con la misma regla",
        "en": "the point {point} is outside the polygon; it is played by the same rule",
    },
    "no_display": {
        "es": "no hay pantalla donde abrir una ventana; la imagen está en {path}",
        "en": "there is no display to open a window on; the picture is in {path}",
    },
    "bad_vertex": {
        "es": "cada vértice debe ser un par de números finitos",
        "en": "each vertex must be a pair of finite numbers",
    },
    "few_vertices": {
        "es": "un polígono necesita al menos 3 vértices distintos, y hay {count}",
        "en": "a polygon needs at least 3 different vertices, and this has {count}",
    },
    "many_vertices": {
        "es": "supera el límite de {most:,} vértices",
        "en": "is over the limit of {most:,} vertices",
    },
    "many_crossings": {
        "es": "supera el límite de {most:,} cruces entre lados; revisa el orden de los vértices",
        "en": "is over the limit of {most:,} crossings of edges; check the order of the vertices",
    },
    "many_marks": {
        "es": "supera el límite de {vertices:,} vértices o {most:,} comas, comillas y paréntesis",
        "en": "is over the limit of {vertices:,} vertices or {most:,} commas, quotes and brackets",
    },
    "too_deep": {
        "es": "supera el límite de {most} niveles de anidamiento",
        "en": "is over the limit of {most} levels of nesting",
    },
    "no_area": {
        "es": "el polígono no tiene área; revisa que sus vértices no estén alineados",
        "en": "the polygon has no area; check that its vertices are not in a line",
    },
    "crossing": {
        "es": "el contorno se cruza a sí mismo en {place}; corrígelo o usa --repair",
        "en": "the outline crosses itself at {place}; correct it or use --repair",
    },
    "stray_hole": {
        "es": "un agujero está mal situado en {place}; corrígelo o usa --repair",
        "en": "a hole is out of place at {place}; correct it or use --repair",
    },
    "overlap": {
        "es": "dos partes se superponen en {place}; corrígelo o usa --repair",
        "en": "two parts overlap at {place}; correct it or use --repair",
    },
    "repaired": {
        "es": "aviso: se reparó el contorno, que fallaba en {place}",
        "en": "warning: the outline was repaired; it was faulty at {place}",
    },
    "dropped": {
        "es": "aviso: anillos sin área descartados: {count}",
        "en": "warning: rings with no area dropped: {count}",
    },
    "not_polygons": {
        "es": "aviso: geometrías omitidas por no ser polígonos: {count}",
        "en": "warning: geometries passed over as they are not polygons: {count}",
    },
    "second_ring": {
        "es": "hay vértices tras cerrarse el anillo; numera los anillos en una columna 'anillo', "
        "o usa GeoJSON o WKT",
        "en": "vertices follow after the ring has closed; number the rings in a column 'ring', "
        "or use GeoJSON or WKT",
    },
    "grouped": {
        "es": "las filas forman {count} anillos según {columns}",
        "en": "the rows make {count} rings by {columns}",
    },
    "maybe_group": {
        "es": "aviso: la columna {column} no se usa; si separa figuras, llámala 'figura'",
        "en": "warning: the column {column} is not used; if it tells shapes apart, name it 'shape'",
    },
    "crossing_groups": {
        "es": "el contorno se cruza a sí mismo en {place}; si la columna {column} separa figuras, "
        "llámala 'figura'; si no, corrígelo o usa --repair",
        "en": "the outline crosses itself at {place}; if the column {column} tells shapes apart, "
        "name it 'shape'; if not, correct it or use --repair",
    },
    "other_axes": {
        "es": "aviso: hay más de un par de coordenadas; se usan {x} y {y}",
        "en": "warning: there is more than one pair of coordinates; {x} and {y} are used",
    },
    "no_axes": {
        "es": "las columnas {names} no nombran un par de ejes; llama x e y a dos de ellas",
        "en": "the columns {names} do not name one pair of axes; name two of them x and y",
    },
    "two_geometries": {
        "es": "las columnas {one} y {other} tienen polígonos; deja una",
        "en": "columns {one} and {other} both hold polygons; keep one",
    },
    "curve": {
        "es": "{name} admite curvas; expórtalo con lados rectos (ogr2ogr -nlt MULTIPOLYGON)",
        "en": "{name} is a curved type; export it with straight edges (ogr2ogr -nlt MULTIPOLYGON)",
    },
    "not_outline": {
        "es": "{text} no son vértices, WKT ni GeoJSON; para un archivo usa read_polygon",
        "en": "{text} is not vertices, WKT or GeoJSON; for a file, use read_polygon",
    },
    "syntax": {
        "es": "{format} mal formado en la columna {column}, en {text}",
        "en": "malformed {format} in column {column}, at {text}",
    },
    "no_polygon": {
        "es": "no contiene ningún Polygon ni MultiPolygon",
        "en": "holds no Polygon or MultiPolygon",
    },
    "nesting": {
        "es": "las coordenadas de un polígono deben ser una lista de anillos de vértices",
        "en": "a polygon's coordinates must be a list of rings of vertices",
    },
    "not_position": {
        "es": "{text} no es un par de coordenadas; revisa comas y paréntesis",
        "en": "{text} is not a pair of coordinates; check the commas and brackets",
    },
    "imprecise": {
        "es": "el contorno es demasiado fino para calcular su región con fiabilidad",
        "en": "the outline is too thin for its region to be computed reliably",
    },
    "crowded": {
        "es": "supera el límite para calcular una región: sus lados cruzan las celdas de otros "
        "vértices más de {most:,} veces; simplifica el contorno",
        "en": "is over the limit for a region: its edges cross other vertices' cells more than "
        "{most:,} times; simplify the outline",
    },
    "gap": {
        "es": "aviso: las filas tras este hueco siguen el mismo anillo; si son otra figura, "
        "numera las figuras en una columna 'figura'",
        "en": "warning: the rows after this gap go on with the same ring; if they are another "
        "shape, number the shapes in a column 'shape'",
    },
    "unnamed_axes": {
        "es": "hay {found} columnas y no se sabe cuáles son x e y; pon una cabecera como id,x,y",
        "en": "of {found} columns, nothing says which are x and y; add a header like id,x,y",
    },
    "total_row": {
        "es": "una fila de totales no es un vértice; bórrala",
        "en": "a row of totals is no vertex; delete it",
    },
    "unequal_axes": {
        "es": "x tiene {x} valores e y tiene {y}",
        "en": "x has {x} values and y has {y}",
    },
}
