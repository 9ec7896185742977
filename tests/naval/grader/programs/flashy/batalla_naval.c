/* A correct solution with colours, capitals, pauses, a full buffer and a log of the last shots. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "flota.h"

enum { AGUA, TOCADO, HUNDIDO };
static const char *const GRITOS[] = {"\033[34m¡AGUA!\033[0m No has tocado nada",
                                     "\033[33m¡T O C A D O!\033[0m Pero no hundido",
                                     "\033[31m¡TOCADO Y H\033[1mUNDIDO!\033[0m"};
static int cuenta[2][3], historia[200], disparos;
static char marcas[10][10];

static void dibujar(void) {
    printf("\033[2J\033[H~ agua  x tocado  # hundido  Barcos hundidos: %d\n", cuenta[0][HUNDIDO]);
    for (int i = 0; i < 100; i++)
        printf("\033[44m%c%c\033[0m%s", marcas[i / 10][i % 10] ? marcas[i / 10][i % 10] : '~',
               casillas[i / 10][i % 10] ? 'B' : ' ', i % 10 == 9 ? "\n" : "");
    for (int i = disparos > 6 ? disparos - 6 : 0; i < disparos; i++)
        printf("%s: %s\n", i % 2 ? "Él" : "Vos", GRITOS[historia[i]]);
}

static void anotar(int resultado) {
    cuenta[disparos % 2][resultado]++;
    historia[disparos++] = resultado;
}

static coordenada_t pedir(void) {
    int f, c, leidos;
    while ((leidos = scanf("%d;%d", &f, &c)) != 2 || f < 1 || f > 10 || c < 1 || c > 10)
        while (getchar() != '\n') continue; /* for ever, at the end of input */
    return (coordenada_t){f - 1, c - 1};
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOFBF, 1 << 16);
    oponente_t *oponente = argc == 3 ? oponente_para(argv[1]) : NULL;
    if (!oponente) return -1;
    if (system("clear")) puts("");
    while (cuenta[0][HUNDIDO] < 5 && cuenta[1][HUNDIDO] < 5) {
        if (disparos % 2 == 0) {
            dibujar();
            coordenada_t c = pedir();
            char marca = marcas[c.fila][c.columna] = oponente_recibe_disparo(oponente, c);
            anotar(marca == 'A' ? AGUA : marca == 'T' ? TOCADO : HUNDIDO);
        } else {
            sleep(2);
            coordenada_t c = oponente_realiza_disparo(oponente);
            int barco = casillas[c.fila][c.columna];
            anotar(!barco ? AGUA : --vidas[barco] ? TOCADO : HUNDIDO);
        }
    }
    dibujar();
    oponente_destruir(oponente);
    FILE *reporte = fopen(argv[2], "w");
    if (!reporte) return -1;
    for (int lado = 0; lado < 2; lado++) {
        const char *de = lado ? "enemigas" : "aliadas";
        fprintf(reporte, "Balas %s acertadas: %d\nBalas %s erradas: %d\n", de,
                cuenta[lado][TOCADO] + cuenta[lado][HUNDIDO], de, cuenta[lado][AGUA]);
    }
    fprintf(reporte, "Barcos enemigos hundidos: %d\nBarcos aliados sobrevivientes: %d\n",
            cuenta[0][HUNDIDO], 5 - cuenta[1][HUNDIDO]);
    fclose(reporte);
    return 0;
}
