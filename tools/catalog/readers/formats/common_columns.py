"""What people and lesser-known shop systems call their columns, best first."""

from tools.catalog.readers.table import Columns


def _names(names: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in names.split(","))


def _numbered(*names: str) -> tuple[str, ...]:
    return tuple(f"{name} {number}" for name in names for number in range(1, 11))


_IMAGES = _names(
    "image, image url, image link, image src, main image, product image, product image url, image 1, "
    "image url 1, images, image urls, img, img url, photo, photo url, picture, picture url, thumbnail, bild"
)

COLUMNS: Columns = {
    "id": _names("id, product id, item id, listing id, asin, parent asin, uniq id, unique id, pid, handle"),
    "sku": _names(
        "sku, variant sku, product sku, item sku, seller sku, sku code, product code, item code, "
        "item number, item no, article number, article no, part number, code, reference, ref, "
        "artikelnummer, référence"
    ),
    "barcode": _names(
        "barcode, gtin, ean, upc, isbn, ean13, gtin13, gtin14, gtin12, isbn13, isbn10, ean code, upc code, "
        "ean upc, upc ean, gtin ean, ean gtin, variant barcode, product barcode, barcodes"
    ),
    "group": _names("parent sku, parent id, parent, item group id, group id, style id, style code"),
    "title": _names(
        "title, product title, product name, item name, item title, name, display name, "
        "product display name, product, item, article name, titel, produktname, artikelname, "
        "bezeichnung, titre, nom, nombre, título, nome, naam"
    ),
    "description": _names(
        "short description, summary, description, product description, item description, long description, "
        "full description, desc, body, body html, beschreibung, descripción, descrizione"
    ),
    "bullets": _names("features, feature, key features, bullets, bullet points, highlights")
    + _numbered("bullet", "bullet point", "feature"),
    "brand": _names("brand, brand name, product brand, manufacturer, maker, vendor, marke, marque, marca"),
    "category": _names(
        "category path, categories, category, product category, category name, main category, "
        "master category, category 1, breadcrumbs, breadcrumb, kategorie, catégorie, categoría"
    ),
    "subcategory": _names("subcategory, sub category name, category 2, category 3, category 4"),
    "kind": _names("product type, article type, type"),
    "price": _names(
        "price, selling price, current price, unit price, product price, item price, variant price, "
        "retail price, base price, preis, prix, precio, prezzo, prijs"
    ),
    "sale_price": _names(
        "sale price, special price, discounted price, discount price, offer price, final price"
    ),
    "regular_price": _names(
        "regular price, compare at price, original price, list price, old price, rrp, msrp, mrp"
    ),
    "currency": _names("currency, currency code, price currency"),
    "stock": _names(
        "availability, in stock, is in stock, available, is available, stock status, availability status, "
        "stock, stock quantity, stock qty, stock level, stock count, inventory, inventory quantity, "
        "quantity in stock, units in stock, on hand, quantity, qty, bestand, lagerbestand, status"
    ),
    "published": _names("published, is published, status, active, is active, enabled, visible, visibility"),
    "options": _names("size, color, colour, größe, farbe, taille, couleur, talla"),
    "url": _names("url, product url, link, product link, page url, permalink"),
    "slug": _names("slug, handle, url key"),
    "image": _IMAGES,
    "variant_image": _IMAGES,
    "rating": _names("rating, average rating, avg rating, stars, review rating"),
    "rating_count": _names(
        "rating count, ratings count, rating number, review count, reviews count, number of reviews, "
        "num reviews, reviews"
    ),
    "variants": _names("variants, variations"),
    "details": _names("tags, product type, article type, type, isbn, isbn13, isbn10"),
}
