"""What the screen says in Spanish."""

PHRASES = {
    # The heading and the levels
    "name": "BATALLA NAVAL",
    "turn": "turno",
    "hinted": "con pistas",
    "knows": "flotas recordadas: {count}",
    "easy": "fácil",
    "medium": "medio",
    "hard": "difícil",
    "expert": "experto",
    "about_easy": "Busca a ciegas y remata lo que toca.",
    "about_medium": "Dispara donde caben más barcos.",
    "about_hard": "Calcula las probabilidades exactas y se esconde bien.",
    "about_expert": "Calcula las probabilidades exactas y aprende tus costumbres.",
    "too_small": "Agranda la terminal a {width}x{height} o más. Q sale.",
    # Placing
    "ship_1": "Portaaviones",
    "ship_2": "Acorazado",
    "ship_3": "Crucero",
    "ship_4": "Submarino",
    "ship_5": "Destructor",
    "fleet_ready": "Flota lista: pulsa Enter para jugar.",
    "overlap": " Hay barcos superpuestos (!). Sepáralos. ",
    "how_to_drag": "Las flechas mueven el barco elegido. O arrástralo; un doble clic lo gira.",
    "offer_l": "Cambiar de nivel",
    "offer_t": "Historial y memoria",
    "offer_w": "Escribir tu flota en un archivo",
    "tally": "ganadas {wins}, perdidas {losses}",
    "file": "Escribir tu flota en: ",
    "written": "Tu flota está en {path}",
    "ask_replace": "{path} ya existe. ¿Reemplazarlo?",
    # The battle
    "enemy_map": "Mapa enemigo",
    "revealed_map": "Flota enemiga",
    "own_map": "Tu flota",
    "you": "Tú",
    "opponent": "Oponente",
    "#": "Barco",
    "latest": "[ ] último tiro",
    "afloat": "A flote {count} de 5:",
    "all_sunk": "Toda la flota está hundida.",
    "score": "aciertos {hits} de {shots}",
    "shot": "Disparo: ",
    "how_to_aim": "Flechas, clic, o escribe B5 o 2;5 (fila B, columna 5).",
    "how_to_type": "Escribe B5 o 2;5",
    "how_to_finish": "   Fila y columna, como B5. Enter dispara, Esc borra.",
    "waiting": "En espera: {cells} (Esc cancela)",
    "thinking": "Pensando...",
    "no_solver": "El cálculo exacto necesita numba, que no se pudo cargar.",
    "without_numba": "Falta numba: solo hay niveles fácil y medio, sin pistas ni análisis.",
    "no_opponent": "Este nivel necesita numba, que no cargó. Sal con Q y usa --level medium.",
    "loading": "Cargando el cálculo exacto...",
    "compiling": "Preparando el cálculo exacto: cerca de un minuto, solo la primera vez...",
    "hint": "Pista: {cell} tiene un {chance} de acertar.",
    "heat_legend": "Cada número es el % de que haya un barco; ** es seguro.",
    # Afterwards
    "turn_of": "Turno {turn} de {turns}",
    "turn_legend": "% de barco antes del tiro   [ ] el tiro   < el mejor",
    "reviewing": "Analizando la partida...",
    "player_shots": "Tus disparos",
    "enemy_shots": "Sus disparos",
    "skill": "Habilidad: {hits:.2f} aciertos cedidos",
    "luck": "Suerte: {hits:+.2f} aciertos",
    "costliest": "Los más caros (tiro vs el mejor):",
    "flawless": "Siempre la casilla más probable.",
    "odds": "{chance} vs {best} {best_chance}",
    "best_odds": "{chance}, el mejor",
    # The record and the memory
    "record": "Historial",
    "record_columns": "Nivel|Ganadas|Perdidas|Tiros medios|Mejor",
    "short_columns": "Nivel|Gan.|Perd.|Media|Mejor",
    "record_legend": "* Con pistas. La media cuenta las derrotas; Mejor, solo las victorias.",
    "memory_used": "El experto recuerda tus flotas ({count}). Con T apagas o borras su memoria.",
    "memory_seeded": "Con --seed el experto no usa tus flotas, pero recordará esta (T).",
    "memory_for_expert": "El nivel experto recordará esta flota. Con T apagas su memoria.",
    "memory_off": "La memoria de flotas está apagada (T).",
    "memory_is_on": "Memoria encendida: el experto aprende de tus flotas (guardadas: {count}).",
    "memory_is_off": "Memoria apagada: no se guardan ni se usan tus flotas (guardadas: {count}).",
    "known_fleet": "El experto ya conoce esta flota. Con T apagas o borras su memoria.",
    "fresh_fleet": "Juegas con una flota nueva, porque el experto recuerda la anterior.",
    "ask_forget": "¿Borrar las flotas que recuerda? El historial se conserva.",
    "forgotten": "Memoria borrada: la próxima partida empieza de cero.",
    "not_counted": "La partida no entró en el historial.",
    # Leaving and coming back
    "offer": "Dejaste esta partida sin terminar. ¿Seguimos?",
    "offers": "Dejaste {count} partidas sin terminar. ¿Seguimos con esta?",
    "ask_discard": "¿Borrar esta partida?",
    "gone": "Esa partida ya terminó en otra ventana.",
    "was_over": "{path} ya había terminado y no se modificará.",
    "not_saved": "La partida no se está guardando.",
    "left_saved": "Partida guardada. Para seguir: {command}",
    "left_unsaved": "La partida no se guardó. La próxima vez, usa --save ARCHIVO.",
    # The keys
    "yes_key": "s",
    "do_yes": "sí",
    "do_no": "no",
    "do_help": "ayuda",
    "do_quit": "salir",
    "do_write": "escribir",
    "do_cancel": "cancelar",
    "do_back": "volver",
    "do_off": "apagar memoria",
    "do_on": "encender memoria",
    "do_forget": "borrarla",
    "do_view": "vista",
    "do_other": "otra",
    "do_resume": "seguir",
    "do_new": "nueva",
    "do_discard": "borrar",
    "do_turn": "girar",
    "do_shuffle": "sortear",
    "do_pick": "barco",
    "do_play": "jugar",
    "do_record": "historial",
    "do_fire": "fuego",
    "do_hint": "pista",
    "do_heat": "calor",
    "do_step": "repasar",
    "do_rematch": "revancha",
    "do_fleet": "otra flota",
    "keys": "Teclas",
    "help_offer": """\
Enter = Seguir con esta partida
Flechas = Ver otra, si dejaste varias
N = Empezar una nueva; esta se conserva
X = Borrar esta partida""",
    "help_placing": """\
Enter = Jugar con esta flota
Tab, 1 a 5 = Elegir un barco
Flechas = Moverlo; también puedes arrastrarlo
R, Espacio = Girarlo; también con doble clic o clic derecho
S = Sortear otra flota
L = Cambiar de nivel

Los barcos pueden tocarse, pero no superponerse.""",
    "help_battle": """\
Flechas = Apuntar
Enter, clic = Disparar
B5, 2;5 = Apuntar a la fila B (la 2), columna 5; Esc lo borra
P = Una pista: la casilla más probable
M = Mostrar u ocultar el mapa de calor

Gana quien hunde primero los cinco barcos del otro. Un ? entre los barcos \
a flote es un largo que aún no se puede saber. Con P o M, la partida se \
anota aparte en el historial.""",
    "help_debrief": """\
Flechas = Repasar turno a turno; Inicio y Fin van a los extremos
1, 2, 3 = Ir a tus tiros más caros; un clic va al tiro de esa casilla
R = Revancha con la misma flota; con otra, si el rival la recuerda
N = Colocar otra flota

Habilidad: la probabilidad cedida frente a la mejor casilla, sumada; 0 es \
no ceder nada. Suerte: los aciertos menos los que cabía esperar.""",
    "help_always": """\
W = Escribir tu flota como archivo de barcos
T = Historial y memoria del oponente
V = Ver el otro mapa, si solo cabe uno
Q, Ctrl-C = Salir; cada tiro queda guardado""",
}
