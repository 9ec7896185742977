/* The TDA Oponente, as section 3.4 of the assignment declares it. */
#ifndef __OPONENTE_H__
#define __OPONENTE_H__

#define CANT_BARCOS 5

typedef struct coordenada {
    int fila;
    int columna;
} coordenada_t;

typedef struct barco {
    coordenada_t *posiciones;
    int largo;
} barco_t;

typedef struct oponente oponente_t;

oponente_t *oponente_crear(barco_t barcos_jugador[CANT_BARCOS]);
char oponente_recibe_disparo(oponente_t *oponente, coordenada_t disparo);
coordenada_t oponente_realiza_disparo(oponente_t *oponente);
void oponente_destruir(oponente_t *oponente);

#endif /* __OPONENTE_H__ */
