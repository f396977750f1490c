import pytest

from tests.tools.catalog.readers.reading import FIXTURES, as_csv, offers, read, skipped

HEADINGS = {
    "German": "Typ;Artikelnummer;Name;Veröffentlicht;Datum, an dem Angebotspreis endet;Vorrätig?;"
    "Hinweis zum Kauf;Angebotspreis;Regulärer Preis;Kategorien;Übergeordnetes Produkt;Attribut 1 Name;"
    "Attribut 1 Wert(e)",
    "French": "Type;UGS;Nom;Publié;Date de fin de promo;En stock ?;Note de commande;Tarif promo;"
    "Tarif régulier;Catégories;Parent;Nom de l’attribut 1;Valeur(s) de l’attribut 1 ",
    "Spanish": "Tipo;SKU;Nombre;Publicado;Día en que termina el precio rebajado;¿Existencias?;Nota de compra;"
    "Precio rebajado;Precio normal;Categorías;Superior;Nombre del atributo 1;Valor(es) del atributo 1",
    "Italian": "Tipo;COD;Nome;Pubblicato;Data in cui termina l'offerta;In stock?;Nota di acquisto;"
    "Prezzo in offerta;Prezzo di listino;Categorie;Genitore;Nome dell'attributo 1;Valore dell'attributo 1",
    "Portuguese": "Tipo;SKU;Nome;Publicado;Data de preço promocional termina em;Em estoque?;"
    "Observação de compra;Preço promocional;Preço;Categorias;Ascendente;Nome do atributo 1;"
    "Valores do atributo 1",
    "Dutch": "Type;Artikelnummer;Naam;Gepubliceerd;Einddatum actieprijs;Op voorraad?;Aankoopnotitie;"
    "Actieprijs;Reguliere prijs;Categorieën;Hoofd;Naam eigenschap 1;Waarde eigenschap 1",
    "Russian": "Тип;Артикул;Имя;Опубликован;Дата окончания действия скидки;В наличии?;Примечание к покупке;"
    "Акционная цена;Базовая цена;Категории;Родительский;Название атрибута 1;Значения атрибутов 1",
}
ROWS = [
    ["variable", "CAP", "Cap", "1", "", "1", "Code 4411", "", "", "Hats", "", "Size", "S, M"],
    ["variation", "CAP-S", "Cap - S", "1", "2020-01-31", "1", "", "9,50", "24,90", "", "CAP", "Size", "S"],
    ["variation", "CAP-M", "Cap - M", "1", "", "0", "", "19,90", "26,90", "", "CAP", "Size", "M"],
    ["simple", "OLD", "Old Cap", "-1", "", "1", "", "", "5", "Hats", "", "", ""],
]


@pytest.mark.parametrize("language", HEADINGS)
def test_translated_headings(read_text, language):
    products, report = read_text(as_csv([HEADINGS[language].split(";"), *ROWS]))
    (cap,) = products.values()
    assert (report.format, report.warnings) == ("WooCommerce CSV", [])
    assert offers(cap) == [
        ("CAP-S", {"Size": "S"}, 24.9, None, True),
        ("CAP-M", {"Size": "M"}, 19.9, 26.9, False),
    ]
    assert (cap.id, cap.categories, cap.details) == ("CAP", ["Hats"], {})


def test_a_translated_export_shows_only_tags_and_measures():
    (cap,) = read(FIXTURES / "woocommerce_german.csv")[0].values()
    assert cap.details == {"Gewicht (kg)": "2", "Schlagwörter": "warm"}


def test_a_wording_that_is_not_known_is_named_if_it_bears_on_the_price(read_text):
    _, report = read_text(
        "Typ,Name,Aktion bis,Angebotspreis,Sonderpreis,Regulärer Preis\nsimple,Hut,2020-01-31,4,3,5\n"
    )
    assert ['"Sonderpreis"' in report.warnings[0], '"Aktion bis"' in report.warnings[1]] == [True, True]


def test_only_published_1_is_live(read_text):
    rows = "".join(f"simple,Cap {state},{state},5\n" for state in ("1", "2", "0", "-1"))
    products, report = read_text(f"Type,Name,Published,Regular price\n{rows}")
    assert [product.title for product in products.values()] == ["Cap 1"]
    assert skipped(report) == [(line, "not published") for line in (3, 4, 5)]


def test_few_columns_and_a_variation_without_a_price(read_text):
    products, report = read_text(
        "Type,SKU,Name,Regular price\n"
        "variable,CAP,Cap,\nvariation,CAP-S,Cap - S,5\nvariation,CAP-M,Cap - M,\n"
    )
    assert report.format == "WooCommerce CSV"
    assert offers(products["CAP"]) == [
        ("CAP-S", {"Variant": "S"}, 5, None, True),
        ("CAP-M", {"Variant": "M"}, None, None, False),
    ]


def test_few_english_columns_keep_the_id_of_a_plain_table(read_text):
    products, report = read_text("ID,Type,SKU,Name,Sale price,Regular price\n7,simple,CAP,Cap,9,5\n")
    assert (report.format, products["7"].price) == ("WooCommerce CSV", 5)


def test_a_plain_table_with_a_type_column_is_not_taken_for_one(read_text):
    products, report = read_text("Type,Name,Regular price\nHats,Cap,5\n")
    assert (report.format, products["cap"].categories) == ("CSV", ["Hats"])


def test_an_attribute_called_brand_is_the_brand(read_text):
    headings = [
        "Type",
        "SKU",
        "Name",
        "Published",
        "Regular price",
        "Attribute 1 name",
        "Attribute 1 value(s)",
    ]
    products, _ = read_text(
        as_csv([headings, ["simple", "JACK", "Trolley Jack", "1", "40", "Brand", "Hoist"]])
    )
    assert products["JACK"].brand == "Hoist"
