"""Which product could have produced this transcript?"""
