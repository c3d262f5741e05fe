"""Demo data: Toronto's main streets, as a business there might list them."""

_BY_KIND = {
    "Street": """Yonge, Queen, King, Bloor, Dundas, College, Bathurst, Dufferin, Bay, Front,
        Gerrard, Keele, Jane, Leslie, Church, Jarvis, Sherbourne, Parliament, Adelaide, Richmond,
        Wellington, Wellesley, Carlton, Dupont, Harbord, Christie, Shaw, Main, Annette, Shuter,
        River, Berkeley, Huron, Beverley, McCaul, Niagara, Charles, Isabella, Merton, Balliol""",
    "Avenue": """Danforth, Eglinton, Lawrence, Sheppard, Finch, Steeles, St. Clair, Spadina,
        Bayview, Ossington, Roncesvalles, Lansdowne, Broadview, Pape, Coxwell, Woodbine, Greenwood,
        Victoria Park, Warden, Midland, Islington, Kipling, Wilson, University, Carlaw, Logan,
        Jones, Donlands, Cosburn, Mortimer, Oakwood, Pharmacy, Morningside, Davisville, Glencairn,
        Palmerston, Euclid, Manning, Brunswick, Sorauren, Strachan, Eastern, Willowdale, Drewry,
        Cummer, Evans, Horner, Windermere, High Park, Broadway""",
    "Road": """Kingston, Avenue, Mount Pleasant, Don Mills, York Mills, Weston, Davenport,
        Dovercourt, Royal York, Kennedy, Birchmount, Brimley, McCowan, Markham, Ellesmere, Bellamy,
        Runnymede, Rogers, Vaughan, Caledonia, Dixon, Albion, Martin Grove, Burnhamthorpe, Rathburn,
        Scarlett, Millwood, Dawes, Neilson, Meadowvale, Senlac, Park Lawn""",
    "Drive": "O'Connor, Laird, Parkside, Renforth, Prince Edward, Black Creek, Wynford",
    "Boulevard": "Lake Shore, Rexdale, Overlea, Fort York, Bremner",
}
STREETS = [
    f"{name.strip()} {kind}" for kind, names in _BY_KIND.items() for name in names.split(",")
]
