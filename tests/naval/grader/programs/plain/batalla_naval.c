/* A correct solution. It prints a legend on every turn, and the opponent's results too. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "oponente.h"

#define LADO 10

typedef struct {
    barco_t barcos[CANT_BARCOS];
    int cantidad;
    int intactas[CANT_BARCOS];
    char propio[LADO][LADO];
    char enemigo[LADO][LADO];
    int aciertos, errados, hundidos;
    int aciertos_rival, errados_rival, perdidos;
} juego_t;

static bool dentro(coordenada_t c) {
    return c.fila >= 0 && c.fila < LADO && c.columna >= 0 && c.columna < LADO;
}

static int barco_en(const juego_t *juego, coordenada_t c) {
    for (int i = 0; i < juego->cantidad; i++)
        for (int k = 0; k < juego->barcos[i].largo; k++) {
            coordenada_t p = juego->barcos[i].posiciones[k];
            if (p.fila == c.fila && p.columna == c.columna) return i;
        }
    return -1;
}

static bool hace_falta(const juego_t *juego, int largo) {
    int iguales = 0;
    for (int i = 0; i < juego->cantidad; i++) iguales += juego->barcos[i].largo == largo;
    return iguales < (largo == 3 ? 2 : 1);
}

static bool agregar(juego_t *juego, const char *linea) {
    int fila, columna, largo;
    char sentido;
    if (sscanf(linea, "%d;%d;%c;%d", &fila, &columna, &sentido, &largo) != 4) return false;
    if (juego->cantidad == CANT_BARCOS) return false;
    if (!dentro((coordenada_t){fila - 1, columna - 1})) return false;
    if (!strchr("NSEO", sentido)) return false;
    if (largo < 2 || largo > 5) return false;
    if (!hace_falta(juego, largo)) return false;
    int baja = sentido == 'S' ? 1 : sentido == 'N' ? -1 : 0;
    int avanza = sentido == 'O' ? -1 : baja ? 0 : 1;
    coordenada_t *posiciones = malloc(sizeof(coordenada_t) * (size_t)largo);
    if (!posiciones) return false;
    for (int k = 0; k < largo; k++) {
        coordenada_t c = {fila - 1 + baja * k, columna - 1 + avanza * k};
        bool sale = k > 0 && !dentro(c);
        if (sale || barco_en(juego, c) >= 0) {
            free(posiciones);
            return false;
        }
        posiciones[k] = c;
    }
    juego->intactas[juego->cantidad] = largo;
    juego->barcos[juego->cantidad++] = (barco_t){posiciones, largo};
    return true;
}

static bool cargar(juego_t *juego, const char *ruta) {
    FILE *archivo = fopen(ruta, "r");
    if (!archivo) return false;
    char linea[100];
    bool bien = true;
    while (bien && fgets(linea, sizeof linea, archivo))
        if (linea[strspn(linea, "\r\n")]) bien = agregar(juego, linea);
    fclose(archivo);
    return bien && juego->cantidad == CANT_BARCOS;
}

static void liberar(juego_t *juego) {
    for (int i = 0; i < juego->cantidad; i++) free(juego->barcos[i].posiciones);
}

static const char *nombre(char resultado) {
    return resultado == 'A' ? "Agua" : resultado == 'T' ? "Tocado" : "Hundido";
}

static void mostrar(const juego_t *juego) {
    for (int f = 0; f < LADO; f++) {
        for (int c = 0; c < LADO; c++) putchar(juego->enemigo[f][c] ? juego->enemigo[f][c] : '.');
        printf("   ");
        for (int c = 0; c < LADO; c++) {
            char fondo = barco_en(juego, (coordenada_t){f, c}) >= 0 ? '#' : '.';
            putchar(juego->propio[f][c] ? juego->propio[f][c] : fondo);
        }
        putchar('\n');
    }
    puts("A: Agua   T: Tocado   H: Hundido");
}

static bool turno_jugador(juego_t *juego, oponente_t *oponente) {
    char linea[100];
    coordenada_t c;
    mostrar(juego);
    for (;;) {
        printf("Tu disparo (FILA;COLUMNA): ");
        if (!fgets(linea, sizeof linea, stdin)) return false;
        if (sscanf(linea, "%d;%d", &c.fila, &c.columna) != 2) continue;
        c.fila--;
        c.columna--;
        if (dentro(c) && !juego->enemigo[c.fila][c.columna]) break;
    }
    char resultado = oponente_recibe_disparo(oponente, c);
    printf("%s\n", nombre(resultado));
    juego->enemigo[c.fila][c.columna] = resultado;
    juego->errados += resultado == 'A';
    juego->aciertos += resultado != 'A';
    juego->hundidos += resultado == 'H';
    return true;
}

static void turno_oponente(juego_t *juego, oponente_t *oponente) {
    coordenada_t c = oponente_realiza_disparo(oponente);
    int i = barco_en(juego, c);
    char resultado = i < 0 ? 'A' : --juego->intactas[i] > 0 ? 'T' : 'H';
    printf("El oponente dispara a %d;%d: %s\n", c.fila + 1, c.columna + 1, nombre(resultado));
    juego->propio[c.fila][c.columna] = resultado;
    juego->errados_rival += resultado == 'A';
    juego->aciertos_rival += resultado != 'A';
    juego->perdidos += resultado == 'H';
}

static bool jugar(juego_t *juego, oponente_t *oponente) {
    while (juego->perdidos < CANT_BARCOS) {
        if (!turno_jugador(juego, oponente)) return false;
        if (juego->hundidos == CANT_BARCOS) break;
        turno_oponente(juego, oponente);
    }
    puts(juego->hundidos == CANT_BARCOS ? "Ganaste" : "Perdiste");
    return true;
}

static bool reportar(const juego_t *juego, const char *ruta) {
    FILE *reporte = fopen(ruta, "w");
    if (!reporte) return false;
    int a_flote = 0;
    for (int i = 0; i < CANT_BARCOS; i++) a_flote += juego->intactas[i] > 0;
    fprintf(reporte, "Balas aliadas acertadas: %d\n", juego->aciertos);
    fprintf(reporte, "Balas aliadas erradas: %d\n", juego->errados);
    fprintf(reporte, "Balas enemigas acertadas: %d\n", juego->aciertos_rival);
    fprintf(reporte, "Balas enemigas erradas: %d\n", juego->errados_rival);
    fprintf(reporte, "Barcos enemigos hundidos: %d\n", juego->hundidos);
    fprintf(reporte, "Barcos aliados sobrevivientes: %d\n", a_flote);
    return fclose(reporte) == 0;
}

int main(int argc, char *argv[]) {
    if (argc != 3) {
        puts("Uso: ./batalla_naval <archivo_barcos> <archivo_reporte>");
        return 2;
    }
    juego_t juego = {0};
    if (!cargar(&juego, argv[1])) {
        puts("El archivo de barcos no sirve");
        liberar(&juego);
        return 1;
    }
    oponente_t *oponente = oponente_crear(juego.barcos);
    bool bien = jugar(&juego, oponente) && reportar(&juego, argv[2]);
    oponente_destruir(oponente);
    liberar(&juego); /* after the game */
    return bien ? 0 : 1;
}
