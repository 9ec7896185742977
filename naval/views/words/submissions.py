"""What can be wrong with a submission or with the machine that grades it."""

from escuadra_io.legacy import Words

WORDS: Words = {
    "grade_windows": {
        "es": (
            "naval grade necesita Linux o macOS. En Windows, ejecuta `wsl --install`, y dentro de"
            " WSL instala gcc (sudo apt install build-essential) y Escuadra"
        ),
        "en": (
            "naval grade needs Linux or macOS. On Windows, run `wsl --install`, and inside WSL "
            "install gcc (sudo apt install build-essential) and Escuadra"
        ),
    },
    "grade_no_gcc": {
        "es": (
            "no se encuentra gcc. Debian, Ubuntu o WSL: sudo apt install build-essential. Fedora:"
            " sudo dnf install gcc libasan. macOS: xcode-select --install"
        ),
        "en": (
            "gcc was not found. Debian, Ubuntu or WSL: sudo apt install build-essential. Fedora: "
            "sudo dnf install gcc libasan. macOS: xcode-select --install"
        ),
    },
    "grade_bad_gcc": {
        "es": (
            "gcc no logra compilar y ejecutar un programa mínimo ({said}); instala "
            "build-essential (macOS: xcode-select --install), o elige otra carpeta temporal con "
            "TMPDIR"
        ),
        "en": (
            "gcc cannot build and run a minimal program ({said}); install build-essential (macOS:"
            " xcode-select --install), or choose another scratch folder with TMPDIR"
        ),
    },
    "grade_inside": {
        "es": "cambiaría la entrega {submission}; elige una ruta fuera de ella",
        "en": "would change the submission {submission}; choose a path outside it",
    },
    "grade_looks_submitted": {
        "es": "parece una entrega y se perdería; elige otro nombre",
        "en": "looks like a submission, which would be lost; choose another name",
    },
    "submission_kind": {
        "es": "no es una carpeta, un .zip ni un .c",
        "en": "it is not a folder, a .zip or a .c file",
    },
    "submission_bad_zip": {
        "es": "el zip está dañado, tiene contraseña o usa una compresión inusual",
        "en": "the zip is damaged, has a password or uses an unusual compression",
    },
    "submission_climbs": {
        "es": "el zip tiene una ruta que sale de su carpeta: {name}",
        "en": "the zip has a path that climbs out of its folder: {name}",
    },
    "submission_unpacks": {
        "es": "el zip ocupa más de {megabytes} MB al descomprimirlo",
        "en": "the zip unpacks to over {megabytes} MB",
    },
    "submission_files": {
        "es": "tiene más de {most} archivos",
        "en": "it has over {most:,} files",
    },
    "submission_empty": {
        "es": "no tiene ningún archivo .c propio (si es un curso entero, usa carpeta/*)",
        "en": "it has no .c file of its own (if it is a whole class, use folder/*)",
    },
    "submission_several": {
        "es": "hay programas en {one} y en {other}; para un curso entero, usa carpeta/*",
        "en": "there are programs in {one} and in {other}; for a whole class, use folder/*",
    },
    "submission_link": {
        "es": "{name} es un enlace o un archivo especial, y no se usó",
        "en": "{name} is a link or a special file, and was not used",
    },
    "submission_inner": {
        "es": "el programa está en {name}; AlgoTrón pide un zip sin carpetas internas",
        "en": "the program is in {name}; AlgoTrón asks for a zip with no inner folders",
    },
    "submission_name": {
        "es": "el enunciado pide un archivo llamado batalla_naval.c",
        "en": "the assignment asks for a file named batalla_naval.c",
    },
    "skip_no_program": {
        "es": "no hay un programa compilado que probar",
        "en": "there is no compiled program to try",
    },
    "skip_not_reached": {
        "es": "el programa no llegó hasta lo que se prueba; corrige antes las fallas",
        "en": "the program did not get as far as what is checked; mend the failures first",
    },
    "skip_rejects_all": {
        "es": "tampoco acepta ningún archivo válido, así que sus errores no prueban nada",
        "en": "it accepts no valid file either, so its errors prove nothing",
    },
    "skip_no_checker": {
        "es": (
            "aquí no funcionan AddressSanitizer ni valgrind; instala libasan o valgrind, en Linux"
        ),
        "en": (
            "neither AddressSanitizer nor valgrind works here; install libasan or valgrind, on "
            "Linux"
        ),
    },
    "skip_checker_failed": {
        "es": "el verificador de memoria no pudo compilar o ejecutar este programa",
        "en": "the memory checker could not build or run this program",
    },
}
