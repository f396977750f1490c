"""What people and lesser-known shop systems call their columns, best first."""

import re

from tools.catalog.readers.table import HeadingsByRole, names


def _numbered(*headings: str) -> tuple[str, ...]:
    return tuple(f"{name} {number}" for name in headings for number in range(1, 11))


_IMAGES = names(
    "image, image url, image link, image src, main image, product image, product image url, image 1, "
    "image url 1, images, image urls, img, img url, photo, photo url, picture, picture url, thumbnail, bild"
)

COLUMNS: HeadingsByRole = {
    "id": names("id, product id, item id, listing id, asin, parent asin, uniq id, unique id, pid, handle"),
    "sku": names(
        "sku, variant sku, product sku, item sku, seller sku, sku code, product code, item code, "
        "item number, item no, article number, article no, part number, code, reference, ref, "
        "artikelnummer, référence"
    ),
    "barcode": names(
        "barcode, gtin, ean, upc, isbn, ean13, gtin13, gtin14, gtin12, isbn13, isbn10, ean code, upc code, "
        "ean upc, upc ean, gtin ean, ean gtin, variant barcode, product barcode, barcodes"
    ),
    "variant_id": names("variant id, variation id"),
    "group": names("parent sku, parent id, parent, item group id, group id, style id, style code"),
    "title": names(
        "title, product title, product name, item name, item title, name, display name, "
        "product display name, product, item, article name, titel, produktname, artikelname, "
        "bezeichnung, titre, nom, nombre, título, nome, naam"
    ),
    "description": names(
        "short description, summary, description, product description, item description, long description, "
        "full description, desc, body, body html, beschreibung, descripción, descrizione"
    ),
    "bullets": names("features, feature, key features, bullets, bullet points, highlights")
    + _numbered("bullet", "bullet point", "feature"),
    "brand": names("brand, brand name, product brand, manufacturer, maker, vendor, marke, marque, marca"),
    "category": names(
        "category path, categories, category, product category, category name, main category, "
        "master category, category 1, breadcrumbs, breadcrumb, category breadcrumb, kategorie, catégorie, "
        "categoría"
    ),
    "subcategory": names("subcategory, sub category name, category 2, category 3, category 4"),
    "kind": names("product type, article type, type"),
    "price": names(
        "price, selling price, sales price, current price, unit price, product price, item price, "
        "variant price, retail price, base price, preis, verkaufspreis, prix, prix de vente, precio, prezzo, "
        "prijs, preço, цена"
    ),
    "sale_price": names(
        "sale price, special price, discounted price, discount price, offer price, final price"
    ),
    "regular_price": names(
        "regular price, compare at price, original price, list price, old price, was price, rrp, msrp, mrp"
    ),
    "on_sale": names("on sale, is on sale, is sale, sale active, on offer, on special, on promotion"),
    "sale_start": names(
        "sale start, sale starts, sale start date, sale from, sale price start date, sale price from, "
        "special price from, special price from date, special from date"
    ),
    "sale_end": names(
        "sale end, sale ends, sale end date, sale to, sale until, sale price end date, sale price to, "
        "special price to, special price to date, special to date"
    ),
    "currency": names("currency, currency code, price currency"),
    "stock": names(
        "availability, in stock, is in stock, available, is available, stock status, availability status, "
        "stock, stock quantity, stock qty, stock level, stock count, inventory, inventory quantity, "
        "quantity in stock, units in stock, on hand, quantity on hand, quantity, qty, bestand, lagerbestand, "
        "quantité, status"
    ),
    "sold_out": names("sold out, is sold out, out of stock, is out of stock, discontinued, is discontinued"),
    "published": names("published, is published, status, active, is active, enabled, visible, visibility"),
    "hidden": names(
        "hidden, is hidden, archived, is archived, deleted, is deleted, disabled, inactive, is draft"
    ),
    "options": names("size, color, colour, größe, farbe, taille, couleur, talla"),
    "url": names("url, product url, link, product link, page url, permalink"),
    "slug": names("slug, handle, url key"),
    "image": _IMAGES,
    "variant_image": _IMAGES,
    "rating": names("rating, average rating, avg rating, stars, review rating"),
    "rating_count": names(
        "rating count, ratings count, rating number, review count, reviews count, number of reviews, "
        "num reviews, reviews"
    ),
    "variants": names("variants, variations"),
    "details": names("tags, product type, article type, type, isbn, isbn13, isbn10"),
}

_COUNTED = "(?:qty|quantity|units?|items|pcs|count|level|amount|current|total|free|in|on|of)"
_WHOSE = "(?:average|avg|mean|overall|customer|user|product|review|star)"
OTHER_WORDINGS = {
    role: re.compile(pattern)
    for role, pattern in {
        "price": r"(?:our|shop|web|online|sell|shelf|customer) price|retail",
        "regular_price": r"was|(?:previous|normal|usual|full) price|price (?:was|before)",
        "brand": r"make",
        "subcategory": r"sub ?(?:department|dept|section|group)",
        "stock": rf"(?:{_COUNTED} |(?:no|number) in |how many )*"
        rf"(?:(?:stock|inventory|hand|available|avail|left|remaining|qoh|soh)(?: {_COUNTED})* ?)+",
        "rating": rf"(?:{_WHOSE} )+(?:rating|stars)|(?:{_WHOSE} )*review score|rating (?:average|avg)",
        "rating_count": r"(?:(?:no|num|number|total|count)(?: of)? )(?:customer )?(?:reviews|ratings)",
        "category": r"(?:(?:product|item|shop) )?(?:department|dept|section|aisle)"
        r"|(?:product|item) (?:group|family)",
        "description": r"(?:(?:product|item|more) )?(?:details|info|information|overview|about|blurb)"
        r"|(?:web|website|online) (?:notes|text|copy|description)|notes for customers",
    }.items()
}
"""Headings that are put together from a few words. Each is used only if no listed one plays its role."""
