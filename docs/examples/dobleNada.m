% Doble o nada
x = [0 6 6 2 2 0];  % los vértices del polígono
y = [0 0 2 2 5 5];

xp = input('Coordenada x: ');
yp = input('Coordenada y: ');
[xc, yc] = encuentraVerticeMasCercano(x, y, xp, yp);
[xn, yn] = doblaDistancia(xp, yp, xc, yc);

if inpolygon(xn, yn, x, y)
    disp('El iman continua dentro del poligono. Has perdido :(');
else
    disp('El iman ha salido del poligono. Has ganado!');
end
