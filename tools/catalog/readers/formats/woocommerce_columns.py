"""WooCommerce's headings. It writes them in the language of whoever exports; the values stay English."""

import re

from tools.catalog.readers.table import HeadingsByRole, names

# After English: German, French, Spanish, Italian, Portuguese, Dutch and Russian, old wordings too.
COLUMNS: HeadingsByRole = {
    "id": ("ID",),
    "row_type": names("Type, Typ, Tipo, Тип"),
    "sku": names("SKU, Artikelnummer, UGS, COD, REF, Артикул"),
    "barcode": (
        *(f"GTIN, UPC, EAN {word} ISBN" for word in ("or", "oder", "ou", "o", "of", "или")),
        "GTIN",
        "EAN",
    ),
    "group": names(
        "Parent, Übergeordnetes Produkt, Superior, Genitore, Ascendente, Pai, Hoofd, Родительский"
    ),
    "members": names(
        "Grouped products, Gruppierte Produkte, Groupes de produits, Produits groupés, Productos agrupados, "
        "Prodotti raggruppati, Grupo de produtos, Produtos agrupados, Gegroepeerde producten, "
        "Сгруппированные товары"
    ),
    "title": names("Name, Nom, Nombre, Nome, Naam, Имя, Название"),
    "enabled": names("Published, Veröffentlicht, Publié, Publicado, Pubblicato, Gepubliceerd, Опубликован"),
    "published": names(
        "Visibility in catalog, Visibility in catalogue, Sichtbarkeit im Katalog, Katalogsichtbarkeit, "
        "Visibilité dans le catalogue, Visibilidad en el catálogo, Visibilità nel catalogo, "
        "Visibilidade no catálogo, Zichtbaarheid in catalogus, Видимость в каталоге"
    ),
    "description": names(
        "Short description, Kurzbeschreibung, Description courte, Descripción corta, Breve descrizione, "
        "Descrição curta, Descrição breve, Korte beschrijving, Korte omschrijving, Краткое описание, "
        "Description, Beschreibung, Descripción, Descrizione, Descrição, Beschrijving, Описание"
    ),
    "brand": names("Brands, Brand, Marken, Marques, Marcas, Marchi, Merken, Бренды"),
    "category": names(
        "Categories, Kategorien, Catégories, Categorías, Categorie, Categorias, Categorieën, Категории"
    ),
    "price": names(
        "Regular price, Regulärer Preis, Normaler Preis, Tarif régulier, Prix de base, Precio normal, "
        "Prezzo di listino, Preço normal, Preço, Reguliere prijs, Normale prijs, Базовая цена"
    ),
    "sale_price": names(
        "Sale price, Angebotspreis, Tarif promo, Prix de vente, Precio rebajado, Precio de oferta, "
        "Prezzo in offerta, Preço promocional, Actieprijs, Aanbiedingsprijs, Акционная цена, Цена распродажи"
    ),
    "sale_start": names(
        "Date sale price starts, Datum an dem Angebotspreis beginnt, Datum an dem der Angebotspreis beginnt, "
        "Date de début de promo, Día en que empieza el precio rebajado, "
        "Data di partenza del prezzo in saldo, Data de preço promocional começa em, Startdatum actieprijs, "
        "Дата начала действия скидки, Дата начала действия продажной цены"
    ),
    "sale_end": names(
        "Date sale price ends, Datum an dem Angebotspreis endet, Datum an dem der Angebotspreis endet, "
        "Date de fin de promo, Día en que termina el precio rebajado, Data in cui termina l'offerta, "
        "Termine data del prezzo di vendita, Data de preço promocional termina em, Einddatum actieprijs, "
        "Дата окончания действия скидки, Дата окончания действия продажной цены"
    ),
    "stock": names(
        "In stock?, Vorrätig?, En stock ?, ¿En inventario?, ¿Existencias?, Em estoque?, Em stock?, "
        "Op voorraad?, В наличии?, Stock, Bestand, Lager, Inventario, Magazzino, Estoque, Voorraad, Запасы"
    ),
    "image": names("Images, Bilder, Imágenes, Immagine, Immagini, Imagens, Afbeeldingen, Изображения"),
    "url": names(
        "External URL, Externe URL, URL externe, URL externa, URL esterno, URL esterna, Внешний URL"
    ),
}
COLUMNS = {**COLUMNS, "variant_image": COLUMNS["image"]}

OWN_HEADINGS = (
    *COLUMNS["published"],
    *COLUMNS["sale_start"],
    *COLUMNS["sale_end"],
    *names("Is featured?, Attribute 1 value(s), Tax status, Backorders allowed?, Sold individually?"),
)
"""Headings that hardly any other table has."""

TRANSLATED_DETAILS = re.compile(
    r"(?:tags?|schlagwörter|étiquettes|etiquetas|etichette|метки|"
    r"(?:gewicht|poids|peso|вес|länge|longueur|longitud|lunghezza|comprimento|lengte|длина|breite|largeur|"
    r"anchura|ancho|larghezza|largura|breedte|ширина|höhe|hauteur|altura|altezza|hoogte|высота)\w{0,3})$"
)
"""The keys of tags and measures: the only further columns of a translated export that shoppers may see."""

_ATTRIBUTE = re.compile(r"at+ribu|eigenschap|ат+рибут")
_PARTS = {
    "setting": re.compile(
        r"global|globaal|default|standa|défaut|defecto|predefinit|padrão|глобальн|умолчани"
    ),
    "visible": re.compile(r"visib|visív|sichtbar|zichtba|видимост"),
    "values": re.compile(r"val[ueo]|wert|waarde|значени"),
    "name": re.compile(r"name|nom|naam|имя|название"),
}


def attribute_part(key: str) -> tuple[int, str] | None:
    """The number and the part of an attribute's column: (2, "values") for `Attribute 2 value(s)`."""
    number = re.search(r"\d{1,4}", key)
    if not (number and _ATTRIBUTE.search(key)) or key.startswith("meta"):
        return None
    return next(((int(number[0]), part) for part, words in _PARTS.items() if words.search(key)), None)
