// The few kinds of panel and query that the dashboards are made of.
import * as common from '@grafana/grafana-foundation-sdk/common';
import * as dashboard from '@grafana/grafana-foundation-sdk/dashboard';
import * as prometheus from '@grafana/grafana-foundation-sdk/prometheus';
import * as stat from '@grafana/grafana-foundation-sdk/stat';
import * as timeseries from '@grafana/grafana-foundation-sdk/timeseries';

const datasource = {type: 'prometheus', uid: '${datasource}'};

export const series = (name, labels) =>
  `${name}{job=~"$job",instance=~"$instance"${labels ? `,${labels}` : ''}}`;
export const rate = (name, labels) => `rate(${series(name, labels)}[$__rate_interval])`;
export const sum = (values, by) => (by ? `sum by (${by}) (${values})` : `sum(${values})`);
export const quantile = (q, name, labels, by) =>
  `histogram_quantile(${q}, ${sum(rate(`${name}_bucket`, labels), by ? `le, ${by}` : 'le')})`;
export const quantiles = (name, labels) => ({
  median: quantile(0.5, name, labels),
  '99%': quantile(0.99, name, labels),
});

// `queries` maps each legend to its expression.
function panel(builder, title, description, unit, queries) {
  Object.entries(queries).forEach(([legend, expr], i) => {
    const refId = String.fromCharCode(65 + i);
    builder.withTarget(new prometheus.DataqueryBuilder().refId(refId).expr(expr).legendFormat(legend).range());
  });
  return builder.title(title).description(description).unit(unit).datasource(datasource);
}

// It turns red at `redFrom`.
export function figure(title, description, unit, expr, redFrom) {
  const steps = [{value: null, color: redFrom ? 'green' : 'text'}];
  if (redFrom) steps.push({value: redFrom, color: 'red'});
  return panel(new stat.PanelBuilder(), title, description, unit, {[title]: expr})
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(['last']))
    .thresholds(new dashboard.ThresholdsConfigBuilder().mode(dashboard.ThresholdsMode.Absolute).steps(steps))
    .span(4)
    .height(4);
}

export function lines(title, description, unit, queries) {
  return panel(new timeseries.PanelBuilder(), title, description, unit, queries)
    .legend(
      new common.VizLegendOptionsBuilder()
        .showLegend(true)
        .displayMode(common.LegendDisplayMode.List)
        .placement(common.LegendPlacement.Bottom),
    )
    .min(0)
    .span(8)
    .height(8);
}

export const stack = (...args) =>
  lines(...args).fillOpacity(40).stacking(new common.StackingConfigBuilder().mode(common.StackingMode.Normal));

const choice = (name, metric) =>
  new dashboard.QueryVariableBuilder(name)
    .datasource(datasource)
    .query(`label_values(${metric}, ${name})`)
    .refresh(dashboard.VariableRefresh.OnTimeRangeChanged)
    .multi(true)
    .includeAll(true)
    .current({text: 'All', value: '$__all'});

// `rows` maps each row's title to its panels. `choices` maps more labels to a metric that has them.
export function board(name, rows, choices = {}) {
  const builder = new dashboard.DashboardBuilder(`Wits ${name}`)
    .uid(`wits-${name}`)
    .tags(['wits'])
    .time({from: 'now-30m', to: 'now'})
    .refresh('10s')
    .tooltip(dashboard.DashboardCursorSync.Crosshair)
    .withVariable(new dashboard.DatasourceVariableBuilder('datasource').type('prometheus'))
    .withVariable(choice('job', 'wits_build_info'))
    .withVariable(choice('instance', 'wits_build_info{job=~"$job"}').allValue('.*'));
  for (const [label, metric] of Object.entries(choices)) {
    builder.withVariable(choice(label, metric).allValue('.*'));
  }
  let id = 0;
  for (const [title, panels] of Object.entries(rows)) {
    builder.withRow(new dashboard.RowBuilder(title).id(++id));
    for (const each of panels) builder.withPanel(each.id(++id));
  }
  return builder.build();
}
