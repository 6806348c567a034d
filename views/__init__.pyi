from .figures.catalogue import FIGURES as FIGURES
from .figures.plotting import plot as plot
from .figures.plotting import save_figure as save_figure
from .page.reporting import report as report
from .text.errata import errata_page as errata_page
from .text.overview import survey as survey
from .text.showing import show as show
from .text.tables import table as table
