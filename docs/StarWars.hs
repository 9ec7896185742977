-- Star Wars: Haskell Espacial. The whole exercise, in the order of its text.
--
--   runghc docs/StarWars.hs    prints every attack and mission among the five ships
--   ghci docs/StarWars.hs      to try the definitions

import Data.List (minimumBy)
import Data.Ord (comparing)

-- The ships and their powers

data Nave = Nave
  { nombre :: String,
    durabilidad :: Int,
    escudo :: Int,
    ataque :: Int,
    poder :: Poder
  }

type Poder = Nave -> Nave

-- A function cannot be shown, so the power is left out.
instance Show Nave where
  show nave = unwords (nombre nave : map show [durabilidad nave, escudo nave, ataque nave])

-- Every change goes through these three, so no stat is ever negative.
sumarDurabilidad, sumarEscudo, sumarAtaque :: Int -> Poder
sumarDurabilidad n nave = nave {durabilidad = max 0 (durabilidad nave + n)}
sumarEscudo n nave = nave {escudo = max 0 (escudo nave + n)}
sumarAtaque n nave = nave {ataque = max 0 (ataque nave + n)}

turbo, reparacion, superTurbo, reparacionConEscudos, turboTemerario :: Poder
turbo = sumarAtaque 25
reparacion = sumarDurabilidad 50 . sumarAtaque (-30)
superTurbo = sumarDurabilidad (-45) . turbo . turbo . turbo
reparacionConEscudos = sumarEscudo 100 . reparacion
turboTemerario = sumarEscudo (-45) . turbo . turbo . turbo

tieFighter, xWing, vader, millenniumFalcon :: Nave
tieFighter = Nave "TIE Fighter" 200 100 50 turbo
xWing = Nave "X Wing" 300 150 100 reparacion
vader = Nave "Nave de Darth Vader" 500 300 200 superTurbo
millenniumFalcon = Nave "Millennium Falcon" 1000 500 50 reparacionConEscudos

-- The new ship: its power is Super Turbo, but the shield pays for it.
tieInterceptor :: Nave
tieInterceptor = Nave "TIE Interceptor" 180 120 150 turboTemerario

-- The total durability of a fleet

type Flota = [Nave]

durabilidadTotal :: Flota -> Int
durabilidadTotal = sum . map durabilidad

-- An attack

atacar :: Nave -> Nave -> Nave
atacar atacante atacada = golpear (activar atacante) (activar atacada)

activar :: Nave -> Nave
activar nave = poder nave nave

golpear :: Nave -> Nave -> Nave
golpear atacante atacada = sumarDurabilidad (negate (danio atacante atacada)) atacada

danio :: Nave -> Nave -> Int
danio atacante atacada = max 0 (ataque atacante - escudo atacada)

fueraDeCombate :: Nave -> Bool
fueraDeCombate nave = durabilidad nave == 0

-- Strategies and missions

-- Whether the first ship attacks the second.
type Estrategia = Nave -> Nave -> Bool

debiles :: Estrategia
debiles _ nave = escudo nave < 200

peligrosas :: Int -> Estrategia
peligrosas umbral _ nave = ataque nave > umbral

noqueables :: Estrategia
noqueables atacante nave = fueraDeCombate (atacar atacante nave)

-- The new strategy. A ship that repairs itself can come out of an attack stronger.
convenientes :: Estrategia
convenientes atacante nave = durabilidad (atacar atacante nave) < durabilidad nave

mision :: Nave -> Estrategia -> Flota -> Flota
mision atacante estrategia = map despues
  where
    despues nave
      | estrategia atacante nave = atacar atacante nave
      | otherwise = nave

-- The better strategy. The text gives two; a list serves for any number, and the first wins a tie.

mejorEstrategia :: Nave -> [Estrategia] -> Flota -> Estrategia
mejorEstrategia atacante estrategias flota = minimumBy (comparing restante) estrategias
  where
    restante estrategia = durabilidadTotal (mision atacante estrategia flota)

mejorMision :: Nave -> [Estrategia] -> Flota -> Flota
mejorMision atacante estrategias flota =
  mision atacante (mejorEstrategia atacante estrategias flota) flota

-- Infinite fleets
--
-- Their total durability cannot be found: `sum` needs every term before it can answer, so it
-- never ends. A mission on one gives another infinite fleet: `map` is lazy, and each ship of
-- the result needs only one ship of the input, so `take` gets any number of them.

flotaCreciente, flotaCiclica :: Flota
flotaCreciente = iterate turbo tieFighter
flotaCiclica = cycle naves

-- Trying it

naves :: Flota
naves = [tieFighter, xWing, vader, millenniumFalcon, tieInterceptor]

main :: IO ()
main = mapM_ putStrLn (ataques ++ misiones ++ mejores ++ infinitas)
  where
    ataques = [nombre una ++ " ataca a " ++ show (atacar una otra) | una <- naves, otra <- naves]
    misiones = [resumen (mision una estrategia enemiga) | una <- naves, estrategia <- estrategias]
    mejores = [resumen (mejorMision una [debiles, noqueables] enemiga) | una <- naves]
    infinitas = map show (concatMap (take 7 . mision vader debiles) [flotaCreciente, flotaCiclica])
    enemiga = naves ++ [tieFighter {durabilidad = 100}]
    estrategias = [debiles, peligrosas 100, peligrosas 300, noqueables, convenientes]
    resumen flota = show (map durabilidad flota) ++ " total " ++ show (durabilidadTotal flota)
