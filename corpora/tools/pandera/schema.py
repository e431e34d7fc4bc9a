import pandas as pd
import pandera.pandas as pa


class Sightings(pa.DataFrameModel):
    id: int = pa.Field(unique=True)
    site_id: int
    species: str = pa.Field(isin=["heron", "swift", "tern", "wren"])
    birds: int = pa.Field(ge=1)
    seen_on: pd.Timestamp = pa.Field(coerce=True)
